name: item clocks

inputs:
  windy: {type: flag, default: no}
  charms: {type: list of charm, default: []}

state:
  pack: list of gear
  ills: list of ill
  fires: {type: list of gear, shared: yes}
  order: list of integer
  dead: flag
  warned_at: min
  glow: {type: min, rate: 1, while: any(x.lit and burn.left(x) <= 15 min for x in pack)}

stop_when: dead

tables:
  gear:
    columns:
      burns_for: min
      lit: {type: flag, default: yes, state: yes}
      mark: {type: integer, default: 0, state: yes}
    rows:
      torch: {burns_for: 60}
      candle: {burns_for: 20}
  ill:
    columns:
      pace: h
      stage: {type: integer, default: 0, state: yes}
      treated: {type: flag, default: no, state: yes}
    rows:
      flux: {pace: 2}
      ague: {pace: 3}
  charm:
    columns:
      wakes: {type: h, default: 6:00}
      charges: {type: integer, default: 0, state: yes}
      cracks: {type: integer, default: 0, state: yes}
      dings: {type: integer, default: 0, state: yes}
    rows:
      sunstone: {}
      moonstone: {wakes: 18:00}
      chime: {}

rules:
  sight: {type: ft, is: 30}

effects:
  guttering:
    when: any(x.lit and burn.left(x) < 10 min for x in pack)
    multiply: {sight: 1/2}

triggers:
  burn:
    for: item in pack
    after: item.burns_for
    while: item.lit
    on_break: pause
    do: [order += item.mark, pack -= item]
  warn:
    when: guttering
    do: warned_at = now
  die_down:
    shared: yes
    for: fire in fires
    after: fire.burns_for
    while: fire.lit
    do: fire.lit = no
  worsen:
    for: it in ills
    every: it.pace
    while: not it.treated
    do: it.stage = 10 * it.stage + worsen.count + 1
  recharge:
    for: it in charms if it is not chime
    at: it.wakes
    do: it.charges += 1
  crack:
    for: it in charms
    when: it.charges >= 2
    do: it.cracks += 1
  ring:
    for: it in charms if it is chime
    every: (ring.count + 1) * 1 h
    while: windy
    do: [it.dings += 1, if ring.count == 2 then reset ring]

actions:
  toggle:
    given: {n: integer}
    do: pack[n].lit = not pack[n].lit
  treat:
    given: {it: {type: ill, from: ills}}
    do: it.treated = not it.treated
  catch:
    given: {it: ill}
    do: ills += it
  spend:
    do: {for: it in charms, do: it.charges = 0}
  give:
    given: {whom: character}
    do: [let item = first(pack), pack -= item, whom.pack += item]
  kindle:
    do: [let item = first(pack), fires += item, pack -= item]

examples:
  after runs apart for each item:
    given: {pack: [torch, candle, {is: torch, lit: no}]}
    steps:
      - pass: 19 min 59 s
      - expect: {pack: [torch, candle, torch], 'burn.left(pack[2])': 1 s}
      - pass: 1 s
      - expect: {'[burn.left(x) for x in pack]': [40 min, 60 min]}
      - pass: 1 day
    expect: {pack: [{is: torch, lit: no}]}
  a break pauses only that item's clock:
    given: {pack: [2 × torch]}
    steps:
      - pass: 10 min
      - {do: toggle, with: {n: 1}}
      - pass: 15 min
      - {do: toggle, with: {n: 1}}
      - pass: 5 min
    expect: {'[burn.left(x) for x in pack]': [45 min, 30 min]}
  every keeps a count for each item, from when it is first held:
    given: {ills: [flux]}
    steps:
      - pass: 1 h
      - {do: catch, with: {it: flux}}
      - {do: catch, with: {it: ague}}
      - pass: 5 h
    expect: {'[x.stage for x in ills]': [123, 12, 1], '[worsen.left(x) for x in ills]': [2 h, 1 h, 1 h]}
  a break restarts only that item's clock and count:
    given: {ills: [flux, ague]}
    steps:
      - pass: 5 h
      - {do: treat, with: {it: flux}}
      - {do: treat, with: {it: flux}}
      - expect: {'[worsen.left(x) for x in ills]': [2 h, 1 h]}
      - pass: 2 h
    expect: {'[x.stage for x in ills]': [121, 12]}
  items that are due together go in the list's order:
    given: {pack: [{is: torch, mark: 3}, {is: candle, mark: 2}, {is: torch, mark: 1}, {is: torch, mark: 4}]}
    steps: [{pass: 1 h}]
    expect: {order: [2, 3, 1, 4], pack: []}
  at is read for each item, of an input too:
    given: {charms: [sunstone, moonstone, chime]}
    steps:
      - pass: 6 h
      - expect: {'[x.charges for x in charms]': [1, 0, 0]}
      - pass: 2 days
    expect: {'[x.charges for x in charms]': [3, 2, 0]}
  when fires each time it turns true for an item:
    given: {charms: [{is: sunstone, charges: 2}, moonstone]}
    steps:
      - expect: {'[x.cracks for x in charms]': [1, 0]}
      - pass: 2 days
      - expect: {'[x.cracks for x in charms]': [1, 1]}
      - do: spend
      - pass: 30 h
    expect: {'[x.cracks for x in charms]': [2, 1]}
  count and reset are the item's own:
    given: {charms: [chime], windy: yes}
    steps:
      - pass: 3 h
      - expect: {'charms[1].dings': 2, 'ring.left(charms[1])': 3 h}
      - pass: 3 h
      - expect: {'charms[1].dings': 3, 'ring.left(charms[1])': 1 h}
      - pass: 1 h
    expect: {'charms[1].dings': 4}
  time stops where a condition on the time left turns:
    given: {pack: [torch]}
    steps:
      - pass: 50 min
      - expect: {sight: 30 ft, glow: 5 min}
      - pass: 1 s
      - expect: {sight: 15 ft}
      - pass: 1 h
    expect: {sight: 30 ft}
  it does so in the middle of a long wait:
    given: {pack: [torch]}
    steps: [{pass: 1 day}]
    expect: {warned_at: 50 min 1 s, glow: 15 min}
  a row that nobody holds has all its time left:
    expect: {burn.left(torch): 1 h}
  an item that is given again starts afresh:
    given: {pack: [torch]}
    steps: [{pass: 30 min}, {set: {pack: [torch]}}]
    expect: {'burn.left(pack[1])': 1 h}
  the clock goes with the item, and stands for a stopped character:
    party: {Ada: {pack: [torch]}, Bo: {}}
    steps:
      - pass: 20 min
      - {do: give, who: Ada, with: {whom: Bo}}
      - pass: 10 min
      - {set: {dead: yes}, who: Bo}
      - pass: 2 h
      - {expect: {'burn.left(pack[1])': 30 min}, who: Bo}
  a shared list's clocks run once, whoever is stopped:
    party: {Ada: {pack: [torch]}, Bo: {}}
    steps:
      - pass: 20 min
      - {do: kindle, who: Ada}
      - set: {dead: yes}
      - pass: 59 min
      - expect: {'die_down.left(fires[1])': 1 min, 'burn.left(fires[1])': 40 min}
      - pass: 1 min
    expect: {'fires[1].lit': no}
