name: items at work

inputs:
  haste: {type: integer, default: 1}

state:
  pack: list of gear
  n: integer
  times: list of min
  oil: {type: min, start: 30, rate: -1, min: 0}
  smoke: {type: number, rate: count(x for x in pack if x.lit) / 1 h}
  pride: {type: integer, start: 5, max: 5 - total_wear}

tables:
  gear:
    columns:
      life: {type: min, default: 60, state: yes}
      lit: {type: flag, default: no, state: yes}
      wear: {type: integer, default: 0, state: yes}
      stains: {type: "list of [mud, blood]", default: [], state: yes}
      rune: {type: runes, default: blank, state: yes}
    rows: {torch: {}, imp: {}, egg: {}, lamp: {}, bomb: {}, curse: {}}
  runes:
    columns: {power: integer}
    rows: {blank: {power: 0}, fire: {power: 3}}

rules:
  armour: 10
  total_wear: sum(x.wear for x in pack)

effects:
  ragged: {when: total_wear > 0, add: {armour: -total_wear}}

triggers:
  burn:
    for: it in pack if it is torch
    after: it.life / haste
    while: it.lit
    do: [times += now, pack -= it]
  flicker:
    for: it in pack if it is torch
    when: burn.left(it) == 7 min
    do: times += now
  hatch:
    for: it in pack if it is egg
    after: 10 min
    do: [pack -= it, pack += imp, n += 1, if n < 3 then pack += egg]
  soot:
    for: it in pack if it is lamp
    every: 7 min
    while: oil > 0
    do: it.wear += 1
  blow:
    for: it in pack if it is bomb
    after: 5 min
    do: [n += 1, 'pack = [x for x in pack if x is not bomb]']
  jump:
    for: it in pack if it is curse
    every: 10 min
    do: [it.wear = jump.count + 1, first(others).pack += it, pack -= it]

actions:
  scuff:
    given: {it: gear}
    do: it.wear += 1
  lend:
    given: {whom: character}
    do: [let it = first(pack), whom.scuff(it), n = it.wear]
  mark:
    do:
      - pack[1].stains += [mud] + 2 * [blood]
      - pack[1].stains -= blood
      - pack[1].rune = fire
  trim:
    do: first(pack).life = 10 min
  tear:
    do: [n = armour, first(pack).wear += 2, n = 100 * n + armour]
  rub_together:
    do:
      - for: a in pack
        do: {for: b in pack, do: [a.wear += 1, b.wear += 10]}
  breed:
    do: {for: it in pack, do: [pack += it, it.wear += 1]}
  reverse:
    do:
      - let it = first(pack)
      - pack = [pack[count(pack) + 1 - i] for i in 1 to count(pack)]
      - it.wear += 1
  double:
    do: [let it = first(pack), pack = 2 * pack, it.wear += 1]
  strike:
    do: pack[d2].wear += d4
  clash:
    given: {a: {type: gear, from: pack}, b: {type: gear, from: pack}}
    do: [a.wear += 1, b.wear += 10]

examples:
  an item stays its holder's in another character's action:
    party: {Ada: {pack: [imp]}, Bo: {pack: [imp]}}
    steps:
      - {do: lend, who: Ada, with: {whom: Bo}}
      - {who: Ada, expect: {n: 1, armour: 9}}
      - {who: Bo, expect: {total_wear: 0}}
  state may be a list or a row:
    given: {pack: [2 × imp]}
    steps: [{do: mark}]
    expect:
      pack: [{is: imp, rune: fire, stains: [mud, blood]}, {is: imp, stains: []}]
      'pack[1].rune.power': 3
  effects and bounds follow an item's state at once:
    given: {pack: [imp]}
    steps: [{do: tear}]
    expect: {n: 1008, pride: 3}
  a for inside a for changes the same items:
    given: {pack: [2 × imp]}
    steps: [{do: rub_together}]
    expect: {'[x.wear for x in pack]': [22, 22]}
  a for does not reach what its steps put in:
    given: {pack: [2 × imp]}
    steps: [{do: breed}]
    expect: {'[x.wear for x in pack]': [1, 1, 0, 0]}
  a name follows its item into a new order:
    given: {pack: [3 × imp]}
    steps: [{do: reverse}]
    expect: {'[x.wear for x in pack]': [0, 0, 1]}
  an item that is put in twice is itself only the first time:
    given: {pack: [2 × imp]}
    steps: [{do: double}]
    expect: {'[x.wear for x in pack]': [1, 0, 0, 0]}
  the item is rolled for once, before the amount:
    given: {pack: [2 × imp]}
    steps: [{do: strike, dice: [2, 3]}]
    expect: {'[x.wear for x in pack]': [0, 3]}
  two parameters of one row take two items:
    given: {pack: [2 × imp]}
    steps: [{do: clash, with: {a: imp, b: imp}}]
    expect: {'[x.wear for x in pack]': [1, 10]}
  an interval that falls below the clock is up at once:
    given: {pack: [{is: torch, lit: yes}]}
    steps: [{pass: 20 min}, {do: trim}]
    expect: {times: [20 min], smoke: 1/3}
  the time left follows the interval:
    given: {pack: [{is: torch, lit: yes}]}
    steps: [{pass: 10 min}, {set: {haste: 2}}, {pass: 1 h}]
    expect: {times: [23 min, 30 min], smoke: 1/2}
  an item that a trigger puts in starts from 0:
    given: {pack: [egg]}
    steps: [{pass: 29 min}, {expect: {n: 2}}, {pass: 1 h}]
    expect: {pack: [3 × imp]}
  an item's condition reads a meter:
    given: {pack: [lamp]}
    steps: [{pass: 1 h}]
    expect: {total_wear: 4}
  an item that is taken out while it is due does not fire:
    given: {pack: [2 × bomb, imp]}
    steps: [{pass: 1 h}]
    expect: {n: 1, pack: [imp]}
  an item's count goes with it from its own trigger:
    party: {Ada: {pack: [curse]}, Bo: {}}
    steps:
      - pass: 35 min
      - {who: Bo, expect: {total_wear: 3, 'jump.left(pack[1])': 5 min}}
