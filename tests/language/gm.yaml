name: gm
text: Who rolls the dice of shared things.

inputs:
  rolling: {type: flag, shared: yes, default: no}
  opening: {type: flag, shared: yes, default: no}

state:
  faces: {type: list of integer, shared: yes}
  bruises: integer

rules:
  tumble: d8 + bruises

tracks:
  storm:
    shared: yes
    levels:
      1: {name: Thunder, do: faces += d12}

triggers:
  own roll: {every: 1 h, while: rolling, do: faces += d4}
  weather: {shared: yes, every: 1 h, while: rolling, do: faces += d20}
  first weather: {shared: yes, when: opening, do: faces += d20}
  first own roll: {when: opening, do: faces += d4}

actions:
  rockfall:
    shared: yes
    do:
      - for: one in party
        do: [one.bruises += d6, faces += one.tumble, one.duck()]
  duck: {hidden: yes, do: faces += d4}
  rumble: {shared: yes, do: faces += d100}
  tempt fate: {do: [faces += d4, rumble(), faces += d4, storm += 1]}

examples:
  the GM rolls for shared triggers:
    party: {Ada: {}, Bo: {}}
    given: {rolling: yes}
    steps: {pass: 1 h, dice: {Bo: [2], GM: [20], Ada: [1]}}
    expect: {faces: [20, 1, 2]}
  and for shared actions and levels, whoever sets them off:
    party: {Ada: {}, Bo: {}}
    steps: {do: tempt fate, who: Bo, dice: {Bo: [1, 2], GM: [100, 12]}}
    expect: {faces: [1, 100, 2, 12]}
  dice through a character are the GM's, and those of their action their own:
    party: {Ada: {}, Bo: {}}
    steps: {do: rockfall, dice: {GM: [6, 8, 5, 7], Ada: [1], Bo: [2]}}
    expect: {faces: [14, 1, 12, 2]}
  with one character, a plain list covers the GM's dice too, in the order of rolling:
    steps: {do: tempt fate, dice: [1, 100, 2, 12]}
    expect: {faces: [1, 100, 2, 12]}
  a plain list for a shared action is the GM's:
    party: {Ada: {}, Bo: {}}
    steps: {do: rumble, dice: [77]}
    expect: {faces: [77]}
  dice for joining may be by name:
    party: {Ada: {}, Bo: {}}
    given: {opening: yes}
    dice: {GM: [20], Ada: [1], Bo: [2]}
    expect: {faces: [20, 1, 2]}
  or a plain list for one character:
    given: {opening: yes}
    dice: [20, 1]
    expect: {faces: [20, 1]}
  who GM rolls and expects once, for the game:
    party: {Ada: {bruises: 1}, Bo: {bruises: 2}}
    steps:
      - {roll: d6 + count(party), who: GM, dice: [4], gives: 6}
      - {roll: sum(one.tumble for one in party), who: gm, dice: {GM: [4, 5]}, gives: 12}
      - {expect: {sum(one.bruises for one in party): 3}, who: GM}
