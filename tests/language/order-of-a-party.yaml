name: order-of-a-party
text: What happens first, when there are shared things and several characters.
stop_when: dead

inputs:
  case:
    type: [none, turns, wake, called off, blink, bounds, census, late, fatal, kinds, level]
    shared: yes
    default: none
  tag: {type: integer, default: 0}
  room: {type: integer, shared: yes, default: 9}

state:
  seen: {type: list of integer, shared: yes}
  lamp: {type: flag, shared: yes}
  limit: {type: integer, shared: yes, start: 10}
  stack: {type: integer, start: 10, max: limit}
  tents: {type: integer, shared: yes, start: 9, max: room * count(party)}
  loaves: {type: integer, shared: yes, start: 2}
  fuel: {type: h, shared: yes, start: 1, min: 0, rate: -1}
  basked: {type: h, rate: 1, while: fuel > 0}
  dead: flag

effects:
  glow: {shared: yes, lasts: 1 h}

tracks:
  omen:
    shared: yes
    levels:
      1: {do: seen += 71}
      2: {do: seen += 72}

triggers:
  first own: {every: 1 h, while: case is turns, do: seen += tag * 10 + 1}
  second own: {every: 1 h, while: case is turns, do: seen += tag * 10 + 2}
  second shared: {shared: yes, every: 1 h, while: case is turns, do: seen += 2}
  first shared: {shared: yes, every: 1 h, while: case is turns, before: second shared, do: seen += 1}

  light: {every: 1 h, while: case is wake and tag == 2, do: [seen += 20, lamp = yes]}
  notice: {when: case is wake and lamp, do: seen += tag}
  beacon: {shared: yes, when: case is wake and lamp, do: seen += 0}

  claim: {every: 1 h, while: case is called_off and not lamp, do: [seen += tag, lamp = yes]}

  flash: {shared: yes, after: 30 min, while: case is blink, do: lamp = yes}
  douse: {when: case is blink and lamp and tag == 2, do: lamp = no}
  doze: {every: 1 h, while: case is blink and not lamp, do: seen += tag}

  shrink: {shared: yes, after: 1 h, while: case is bounds, do: limit = 3}
  survey: {shared: yes, when: case is bounds and limit == 3, do: seen += sum(one.stack for one in party)}

  census: {shared: yes, when: case is census, do: seen += count(party)}
  arrive: {when: case is census, do: seen += tag * 10}

  early call: {at: 6:00, while: case is late and lamp, do: seen += tag}
  late lamp: {at: 6:00, while: case is late and tag == 1, do: lamp = yes}

  plague:
    shared: yes
    at: 6:00
    while: case is fatal
    do: {for: one in party if one.tag == 1, do: one.dead = yes}
  rouse: {at: 6:00, while: case is fatal, do: [seen += tag, {for: one in others, do: one.dead = no}]}

  stir: {shared: yes, after: 1 h, while: case is kinds, do: [seen += (if glow then 1 else 0), omen = 1]}
  stir again: {shared: yes, after: 1 h, while: case is kinds, do: seen += 2}

  tally: {shared: yes, when: case is level and loaves == 1, do: seen += 0}

actions:
  eat: {requires: loaves > 0, do: [loaves -= 1, seen += tag]}
  bake: {requires: loaves > 2 or tag == 1, do: loaves += 5}
  gamble: {requires: loaves > 0, do: [loaves -= 1, seen += d6]}

examples:
  shared things go first, and then each character in the order of joining:
    party: {Zed: {tag: 1}, Ada: {tag: 2}}
    given: {case: turns}
    steps: {pass: 1 h}
    expect: {seen: [1, 2, 11, 12, 21, 22]}
  shared things keep the order of effects, levels and triggers:
    given: {case: kinds, glow: yes}
    steps: {pass: 1 h}
    expect: {seen: [0, 71, 2]}
  a new round begins after each thing that happens:
    party: {Ada: {tag: 1}, Bo: {tag: 2}, Cy: {tag: 3}}
    given: {case: wake}
    steps: {pass: 1 h}
    expect: {seen: [20, 0, 1, 2, 3]}
  so one character can call off what was due for the next:
    party: {Ada: {tag: 1}, Bo: {tag: 2}}
    given: {case: called off}
    steps: {pass: 1 h}
    expect: {seen: [1]}
  triggers restart only when the search reaches their character:
    party: {Ada: {tag: 1}, Bo: {tag: 2}, Cy: {tag: 3}}
    given: {case: blink}
    steps:
      - pass: 1 h
      - expect: {seen: [3]}
      - pass: 30 min
    expect: {seen: [3, 1, 2]}
  a round brings everybody within their bounds before anything shared is looked at:
    party: {Ada: {}, Bo: {}}
    given: {case: bounds}
    steps: {pass: 1 h}
    expect: {seen: [6]}
  all meters move by the conditions from before the second:
    party: {Ada: {}, Bo: {}}
    steps: {pass: 2 h}
    expect: {basked: 1 h}
  an alarm is dropped when the search first reaches it:
    party: {Ada: {tag: 1}, Bo: {tag: 2}}
    given: {case: late}
    steps: {pass: 7 h}
    expect: {seen: [2]}
  also for a character who is stopped just then:
    party: {Ada: {tag: 1}, Bo: {tag: 2}}
    given: {case: fatal}
    steps: {pass: 7 h}
    expect: {seen: [2], dead: no}
  but not for one who is brought back before the search gets there:
    party: {Bo: {tag: 2}, Ada: {tag: 1}}
    given: {case: fatal}
    steps: {pass: 7 h}
    expect: {seen: [2, 1]}
  shared things first settle once the first to join are in the party:
    party: {Ada: {tag: 1}, Bo: {tag: 2}}
    given: {case: census}
    steps: {join: {Cy: {tag: 3}}}
    expect: {seen: [2, 10, 20, 30]}
  the bounds of a given shared value are tested then:
    party: {Ada: {}, Bo: {}}
    given: {room: 2, tents: 4}
    steps:
      - expect: {tents: 4}
      - leave: Bo
    expect: {tents: 2}
  and a shared start is brought within them only then:
    party: {Ada: {}, Bo: {}, Cy: {}}
    given: {room: 2}
    expect: {tents: 6}
  a shared track's starting levels run nothing:
    given: {omen: 1}
    steps:
      - expect: {seen: []}
      - set: {omen: 2}
    expect: {seen: [72]}
  an action goes in the order of joining, and the game settles between:
    party: {Zed: {tag: 1}, Ada: {tag: 2}}
    given: {case: level}
    steps: {do: eat}
    expect: {seen: [1, 0, 2]}
  or in the order of who:
    party: {Zed: {tag: 1}, Ada: {tag: 2}}
    steps: {do: eat, who: [Ada, Zed]}
    expect: {seen: [2, 1]}
  requirements are read for everybody first:
    party: {Ada: {tag: 1}, Bo: {tag: 2}}
    steps: {do: bake, refused: yes}
    expect: {loaves: 2}
  and again at each one's turn, and a refusal undoes it all:
    party: {Ada: {tag: 1}, Bo: {tag: 2}, Cy: {tag: 3}}
    steps: {do: eat, refused: yes}
    expect: {loaves: 2, seen: []}
  dice that were rolled before the refusal leave nothing behind:
    party: {Ada: {}, Bo: {}, Cy: {}}
    steps: {do: gamble, refused: yes, dice: {Ada: [1], Bo: [2]}}
    expect: {loaves: 2, seen: []}
  if_able skips those who are refused at their turn:
    party: {Ada: {tag: 1, dead: yes}, Bo: {tag: 2}, Cy: {tag: 3}, Di: {tag: 4}}
    steps: {do: eat, if_able: yes}
    expect: {seen: [2, 3]}
  and lets in those whom an earlier turn has helped:
    party: {Ada: {tag: 1}, Bo: {tag: 2}}
    steps: {do: bake, if_able: yes}
    expect: {loaves: 12}
