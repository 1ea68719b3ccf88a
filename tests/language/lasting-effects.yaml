name: lasting-effects

inputs:
  potency: {type: integer, default: 1}

rules:
  might: 10

effects:
  strong: {lasts: potency * 1 h, add: {might: 4}}
  cursed: {lasts: until removed, add: {might: -1}}

actions:
  quaff: {do: strong = yes}
  purge: {do: [strong = no, cursed = no]}

examples:
  it starts switched off:
    expect: {strong: no, cursed: no, might: 10}
  it runs out at its last second:
    steps: [do: quaff, pass: 59 min 59 s, expect: {might: 14}, pass: 1 s]
    expect: {strong: no, might: 10}
  switching it on again starts its time again, and does not stack:
    steps: [do: quaff, pass: 40 min, do: quaff, pass: 59 min, expect: {might: 14}, pass: 1 min]
    expect: {strong: no}
  so does setting it from outside:
    given: {strong: yes}
    steps: [pass: 40 min, set: {strong: yes}, pass: 59 min, expect: {strong: yes}, pass: 1 min]
    expect: {strong: no}
  it can be used again after it has run out:
    steps: [do: quaff, pass: 2 h, do: quaff, pass: 59 min, expect: {strong: yes}, pass: 1 min]
    expect: {strong: no}
  its time may be a formula:
    given: {potency: 3, strong: yes}
    steps: [pass: 179 min, expect: {strong: yes}, pass: 1 min]
    expect: {strong: no}
  until removed never runs out:
    given: {cursed: yes}
    steps: {pass: 10 years}
    expect: {might: 9}
  a step can switch it off:
    given: {cursed: yes, strong: yes}
    steps: {do: purge}
    expect: {might: 10}
