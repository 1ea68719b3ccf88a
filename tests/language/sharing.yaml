name: sharing
text: What exists once for the whole game, and what each character has their own of.
stop_when: dead

inputs:
  wind: {type: integer, shared: yes, default: 1}
  storm: {type: flag, shared: yes, default: no}
  bulk: {type: integer, default: 2}
  sheltered: {type: flag, shared: no, default: no}
  ticking: {type: flag, shared: yes, default: no}

state:
  barrel: {type: l, shared: yes, start: wind * 10 l, min: 0}
  candle: {type: h, shared: yes, start: 5, min: 0, rate: -1}
  bells: {type: integer, shared: yes}
  alarms: {type: integer, shared: yes}
  flask: {type: l, start: wind * 1 l}
  awake: {type: h, rate: 1}
  blinks: integer
  dead: flag

tables:
  gusts: {key: integer, type: integer, rows: {up to 2: 0, above 2: wind * 2}}
  sacks:
    columns: {holds: integer}
    rows: {small: {holds: 1}, fitted: {holds: bulk}}

rules:
  draught: gusts(wind) + 1
  load: sum(one.bulk for one in party)
  pace: 10
  nerve: 5

checks:
  omen:
    roll: d6
    target: wind
    outcomes: {ill: roll <= target, fair: otherwise}

effects:
  gale: {shared: yes, when: storm, add: {wind: 4, bulk: 1}}
  cover: {when: sheltered and storm, add: {pace: -3}}
  blessing: {shared: yes, lasts: 1 h, add: {nerve: 2}}

tracks:
  danger:
    shared: yes
    levels:
      1: {name: Watched, add: {pace: -1}}
      2: {name: Hunted, add: {wind: 1}, do: alarms += 1}

triggers:
  toll: {shared: yes, every: 1 h, while: ticking, do: bells += 1}
  blink: {every: 1 h, while: ticking, do: blinks += 1}

actions:
  ring: {shared: yes, do: bells += 1}
  pull the rope: {do: ring()}
  draw: {requires: barrel >= 4 l, do: [barrel -= 4 l, flask += 4 l]}
  shout: {do: danger += 1}
  pray: {do: blessing = yes}
  muffle: {do: reset toll}
  take stock: {shared: yes, do: bells = draught + load + sacks.small.holds}
  read the sky: {shared: yes, check: omen, then: {ill: alarms += 1}}
  share out:
    shared: yes
    do:
      - for: one in party
        do: [one.flask += 1 l, barrel -= 1 l]

examples:
  shared state exists once, and other state for each:
    party: {Ada: {}, Bo: {}}
    steps:
      - {do: draw, who: Ada}
      - {expect: {barrel: 6 l, flask: 5 l}, who: Ada}
      - {expect: {barrel: 6 l, flask: 1 l}, who: Bo}
  a shared input is set once:
    party: {Ada: {}, Bo: {}, Cy: {}}
    steps: {set: {wind +=: 1, bulk +=: 1, barrel -=: 3 l}}
    expect: {wind: 2, bulk: 3, barrel: 7 l}
  shared no is the same as leaving it out:
    party: {Ada: {sheltered: yes}, Bo: {}}
    expect: {count(one for one in party if one.sheltered): 1}
  a shared start reads what the game was given, and an own start what is there on joining:
    party: {Ada: {}}
    given: {wind: 2}
    steps:
      - {expect: {barrel: 20 l, flask: 2 l}, who: Ada}
      - set: {wind: 3}
      - join: {Bo: {}}
      - {expect: {barrel: 20 l, flask: 3 l}, who: Bo}
  a shared meter moves once:
    party: {Ada: {}, Bo: {}, Cy: {}}
    steps: {pass: 2 h}
    expect: {candle: 3 h, awake: 2 h}
  a shared trigger fires once, and has one count:
    party: {Ada: {}, Bo: {}, Cy: {}}
    given: {ticking: yes}
    steps: {pass: 2 h}
    expect: {bells: 2, toll.count: 2, blinks: 2}
  a newcomer finds the shared clocks running:
    party: {Ada: {}}
    given: {ticking: yes}
    steps:
      - pass: 40 min
      - join: {Bo: {}}
      - pass: 20 min
      - {expect: {bells: 1, blinks: 0}, who: Bo}
  a shared action is taken once:
    party: {Ada: {}, Bo: {}, Cy: {}}
    steps: {do: ring}
    expect: {bells: 1}
  each character's action may run a shared one:
    party: {Ada: {}, Bo: {}, Cy: {}}
    steps: {do: pull the rope}
    expect: {bells: 3}
  a character may reset a shared trigger:
    party: {Ada: {}, Bo: {}}
    given: {ticking: yes}
    steps:
      - pass: 40 min
      - {do: muffle, who: Bo}
      - pass: 59 min
      - expect: {bells: 0}
      - pass: 1 min
    expect: {bells: 1}
  a shared track has one level, which alters everybody and runs once:
    party: {Ada: {}, Bo: {}}
    steps:
      - {do: shout, who: Ada}
      - expect: {danger: 1, pace: 9, alarms: 0}
      - {do: shout, who: Bo}
    expect: {danger: 2, wind: 2, alarms: 1}
  a shared effect alters shared values once, and everybody's own:
    party: {Ada: {bulk: 5}, Bo: {}}
    steps:
      - set: {storm: yes}
      - {expect: {wind: 5, bulk: 6, base(wind): 1}, who: Ada}
      - {expect: {wind: 5, bulk: 3}, who: Bo}
    expect: {load: 9}
  an own effect reads shared things, and alters only its owner's values:
    party: {Ada: {sheltered: yes}, Bo: {}}
    given: {storm: yes}
    steps:
      - {expect: {pace: 7}, who: Ada}
      - {expect: {pace: 10}, who: Bo}
  a shared effect lasts from whoever last began it:
    party: {Ada: {}, Bo: {}}
    steps:
      - {do: pray, who: Ada}
      - pass: 30 min
      - {do: pray, who: Bo}
      - pass: 59 min
      - expect: {nerve: 7}
      - pass: 1 min
    expect: {nerve: 5, blessing: no}
  rules and tables that read nothing own can be read anywhere:
    party: {Ada: {bulk: 5}, Bo: {}}
    given: {wind: 3}
    steps: {do: take stock}
    expect: {bells: 15}
  and so can such a check:
    party: {Ada: {}, Bo: {}}
    steps: {do: read the sky, dice: {GM: [1]}}
    expect: {alarms: 1}
  a cell that reads something own is each character's:
    party: {Ada: {bulk: 5}, Bo: {}}
    steps:
      - {expect: {sacks.fitted.holds: 5}, who: Ada}
      - {expect: {sacks.fitted.holds: 2}, who: Bo}
  shared steps change own things through a character:
    party: {Ada: {}, Bo: {}}
    steps: {do: share out}
    expect: {flask: 2 l, barrel: 8 l}
  stop_when stops own things, and never shared ones:
    party: {Ada: {dead: yes}, Bo: {dead: yes}}
    given: {ticking: yes, blessing: yes}
    steps:
      - pass: 2 h
      - {do: draw, refused: yes}
      - do: ring
    expect: {awake: 0 h, blinks: 0, candle: 3 h, bells: 3, blessing: no}
  shared things go on when everybody has left:
    party: {Ada: {}}
    given: {ticking: yes}
    steps:
      - leave: Ada
      - pass: 2 h
      - do: ring
      - set: {wind: 4}
      - {expect: {bells: 3, candle: 3 h, wind: 4, load: 0}, who: GM}
  given is for everybody as they join, until a set for everybody:
    party: {Ada: {}, Bo: {bulk: 9}}
    given: {bulk: 4, blinks: 7}
    steps:
      - join: {Cy: {}}
      - expect: {load: 17, blinks: 7}
      - {set: {bulk: 0}, who: Ada}
      - join: {Di: {}}
      - {expect: {bulk: 4}, who: Di}
      - set: {bulk: 1, blinks: 2}
      - join: {Ed: {}}
    expect: {bulk: 1, blinks: 2}
  when narrows an expectation of a shared value too:
    party: {Ada: {}, Bo: {}}
    steps: {expect: {bells: 99}, when: dead}
