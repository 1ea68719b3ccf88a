name: tracks

inputs:
  brave: {type: flag, default: no}
  numb: {type: flag, default: no}
  aim: {type: integer, default: 10}

state:
  trail: list of integer
  screamed: flag

tracks:
  fear:
    when: not numb
    levels:
      1: {name: Uneasy, add: {aim: -1}, do: trail += 1}
      2: {name: Uneasy, when: not brave, add: {aim: -2}, do: trail += 2}
      3: {do: trail += 3}
      4: {check: nerve, then: {lost: screamed = yes}}
  wounds:
    levels:
      1-3: {add: {aim: -10}, do: trail += 9}
  rank:
    start: 1
    levels: {1: {do: trail += 7}, 2: {}}

checks:
  nerve: {roll: d6, outcomes: {kept: roll > 3, lost: otherwise}}

actions:
  scare: {given: {by: integer}, do: fear += by}
  flinch: {do: [fear += 2, fear -= 2]}

examples:
  a track starts at 0, or at its start:
    expect: {fear: 0, aim: 10, rank: 1, trail: []}
  levels stack:
    given: {fear: 3}
    expect: {aim: 7}
  the mark starts where the character joins:
    given: {fear: 2}
    steps: [expect: {trail: []}, set: {fear: 3}]
    expect: {trail: [3]}
  a jump runs every level on the way:
    steps: {do: scare, with: {by: 3}}
    expect: {trail: [1, 2, 3]}
  a track stops at its last level, which may have a check:
    steps: {do: scare, with: {by: 9}, dice: [3]}
    expect: {fear: 4, screamed: yes}
  a track stops at 0:
    given: {fear: 1}
    steps: {do: scare, with: {by: -5}}
    expect: {fear: 0}
  falling runs nothing, and rising again runs the level again:
    given: {fear: 3}
    steps: [set: {fear: 1}, expect: {trail: [], aim: 9}, set: {fear: 2}]
    expect: {trail: [2]}
  the mark moves only as the character settles:
    steps: {do: flinch}
    expect: {trail: []}
  a range repeats a level:
    steps: [set: {wounds: 2}, expect: {aim: -10, trail: [9, 9]}, set: {wounds: 3}]
    expect: {aim: -20, trail: [9, 9, 9]}
  a when on a level suspends its effect and its do:
    given: {brave: yes}
    steps: {set: {fear: 3}}
    expect: {aim: 9, trail: [1, 3]}
  a when on the track suspends every level:
    given: {numb: yes}
    steps: {set: {fear: 4}}
    expect: {fear: 4, aim: 10, trail: []}
  a suspended effect comes back, but a suspended do is skipped for good:
    given: {brave: yes}
    steps: [set: {fear: 2}, set: {brave: no}]
    expect: {aim: 7, trail: [1]}
