name: effect-groups

inputs:
  on: {type: "list of [a, b, c, d, e, f]", default: []}
  aim: {type: integer, default: 10}
  wits: {type: integer, default: 5}

rules:
  inferred: 5

effects:
  small bonus: {when: a in on, group: morale, add: {aim: 1}}
  large bonus: {when: b in on, group: Morale, add: {aim: 3}}
  small penalty: {when: c in on, group: morale, add: {aim: -2}}
  large penalty: {when: d in on, group: morale, add: {aim: -7}}
  other group: {when: e in on, group: luck, add: {aim: 20}}
  no group: {when: f in on, add: {aim: 100}}
  halved: {when: a in on, multiply: {wits: 1/2}, round: down}
  half again: {when: b in on, multiply: {wits: 3/2}, round: up}
  nudged: {when: c in on, add: {wits: 1/2}, round: nearest}
  unrounded: {when: d in on, multiply: {inferred: 1/2}}

examples:
  only the best bonus of a group counts:
    given: {on: [a, b]}
    expect: {aim: 13}
  only the worst penalty of a group counts:
    given: {on: [c, d]}
    expect: {aim: 3}
  the best bonus and the worst penalty both count:
    given: {on: [a, b, c, d]}
    expect: {aim: 6}
  other groups and plain adds count beside it:
    given: {on: [a, b, e, f]}
    expect: {aim: 133}
  each way to round:
    steps:
      - set: {on: a}
      - expect: {wits: 2}
      - set: {on: b}
      - expect: {wits: 8}
      - set: {on: c}
    expect: {wits: 6}
  rounding happens once, as the latest active effect says:
    text: 5 times 1/2 times 3/2 is 3.75. Rounding after each factor would give 3.
    given: {on: [a, b]}
    expect: {wits: 4}
  a rule with no declared type may become a fraction:
    given: {on: d}
    expect: {inferred: 2.5}
