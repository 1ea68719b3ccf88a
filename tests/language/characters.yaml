name: characters
text: Reading and acting on other characters.
stop_when: dead

inputs:
  might: {type: integer, default: 1}
  friend: character
  rivals: {type: list of character, default: []}
  inspired: {type: flag, default: no}

state:
  cold: {type: integer, min: 0, max: 5}
  dead: flag
  carrying: character
  helped: list of character
  leader: {type: character, shared: yes}
  notes: {type: list of integer, shared: yes}
  called: {type: list of text, shared: yes}
  lonely: flag
  faints: integer
  hops: integer

tables:
  robes:
    columns: {warmth: integer}
    rows: {wool: {warmth: 2}, fur: {warmth: 5}, pelt: {warmth: cold}}

rules:
  heat_figure: {given: {robe: robes}, is: robe.warmth + might}
  blow: d6 + might
  stronger: count(one for one in others if one.might > might)
  strongest: max(one.might for one in party)
  myself: me

effects:
  courage: {when: inspired, add: {might: 10}}
  warded: {lasts: 1 h}

tracks:
  shock:
    levels:
      1: {name: Faint, do: faints += d4}

triggers:
  miss: {when: count(helped) == 0 and cold == 5 and friend is nobody, do: lonely = yes}
  hop: {every: 1 h, do: hops += 1}

actions:
  carry: {given: {whom: character}, do: [carrying = whom, helped += whom]}
  put down: {do: carrying = nobody}
  take charge: {do: leader = me}
  forget: {given: {whom: character}, do: helped -= whom}
  warm: {given: {patient: character, by: {type: integer, default: 1}}, do: patient.cold -= by}
  copy: {given: {patient: character}, do: patient.cold = cold + might}
  startle: {given: {patient: character}, do: patient.shock += 1}
  ward: {given: {patient: character}, do: patient.warded = yes}
  warm at second hand: {do: friend.friend.cold -= 1}
  heal: {given: {bonus: {type: integer, default: 0}}, requires: cold > 0, do: cold -= d4 + bonus}
  nurse: {given: {patient: character}, do: [patient.heal(might), notes += d6]}
  last breath: {do: [dead = yes, me.heal()]}
  borrow a blow: {do: notes += friend.blow}
  call the roll:
    shared: yes
    do:
      - for: one in party
        do: called += one.name
  chill the warm:
    shared: yes
    do:
      - for: one in party if sum(other.cold for other in party) == 0
        do: one.cold += 1
  count up:
    do:
      - for: n in [d6, d6, 3] if n > 1
        do: notes += n * 10 + d4
  double the notes:
    shared: yes
    do:
      - for: n in notes
        do: notes += n
  try on:
    do:
      - for: robe in robes
        do: notes += heat_figure(robe)
  pair off:
    shared: yes
    do:
      - for: one in party
        do:
          - for: other in one.others
            do: notes += one.might * 10 + other.might
  draw lots:
    shared: yes
    do:
      - for: one in party if d6 > 3
        do: one.cold += d4
  warm all: {given: {patients: list of character}, do: {for: one in patients, do: one.cold -= 1}}

examples:
  the party is in the order of joining, stopped or not:
    party: {Zed: {}, Ada: {dead: yes}}
    steps: {join: {Bo: {}}}
    expect: {party: [Zed, Ada, Bo], count(party): 3}
  me is this character, and others the rest:
    party: {Ada: {}, Bo: {}, Cy: {}}
    steps:
      - {expect: {me: Bo, others: [Ada, Cy], me in others: no, me in party: yes}, who: Bo}
  one character alone has no others:
    expect: {others: [], count(party): 1, me.name: character}
  a character is nobody at first:
    expect: {carrying: nobody, leader is nobody: yes, friend: nobody, helped: [], nobody in party: no}
  any value is read as that character has it:
    party: {Ada: {friend: Bo}, Bo: {might: 3, inspired: yes, cold: 2, shock: 1}}
    steps:
      - pass: 1 h
      - who: Ada
        expect:
          friend.cold: 2
          friend.might: 13
          base(friend.might): 3
          friend.courage: yes
          friend.shock: 1
          friend.hop.count: 1
          friend.heat_figure(fur): 18
          friend.robes.pelt.warmth: 2
          friend.name: Bo
          friend.myself: Bo
          friend.others: [Ada]
          friend.strongest: 13
  me inside a rule is whoever it is read through:
    party: {Ada: {might: 1}, Bo: {might: 2}, Cy: {might: 3}}
    expect: {sum(one.stronger * one.might for one in party): 4}
  what is read through a character follows their changes:
    party: {Ada: {might: 2}, Bo: {}}
    steps:
      - {expect: {stronger: 0, strongest: 2}, who: Ada}
      - {set: {inspired: yes}, who: Bo}
      - {expect: {stronger: 1, strongest: 11}, who: Ada}
  a value may name anybody who joins in the same command:
    party: {Ada: {friend: Old Tom, rivals: [old-tom, Ada]}, Old Tom: {friend: ada}}
    steps: {expect: {friend.friend: Ada, rivals: [Old Tom, Ada]}, who: Ada}
  so may a value that the game is given:
    party: {Ada: {}, Bo: {}}
    given: {leader: Bo, friend: Ada}
    expect: {leader: Bo, friend: Ada}
  state holds characters:
    party: {Ada: {}, Bo: {}, Cy: {}}
    steps:
      - {do: carry, who: Ada, with: {whom: Bo}}
      - {do: carry, who: Ada, with: {whom: Cy}}
      - {expect: {carrying: Cy, helped: [Bo, Cy]}, who: Ada}
      - {do: forget, who: Ada, with: {whom: Bo}}
      - {do: put down, who: Ada}
      - {expect: {carrying: nobody, helped: [Cy]}, who: Ada}
      - do: take charge
    expect: {leader: Cy}
  whoever leaves is nobody, and drops out of every list:
    party: {Ada: {friend: Bo, rivals: [Bo, Cy, Bo], carrying: Bo, helped: [Bo]}, Bo: {}, Cy: {}}
    given: {leader: Bo}
    steps:
      - leave: Bo
      - who: Ada
        expect: {friend: nobody, rivals: [Cy], carrying: nobody, helped: [], others: [Cy]}
    expect: {leader: nobody, party: [Ada, Cy]}
  the game settles after a leaving:
    party: {Ada: {friend: Bo, cold: 5}, Bo: {}}
    steps:
      - expect: {lonely: no}
      - leave: Bo
    expect: {lonely: yes}
  somebody who comes back is a stranger, and last:
    party: {Bo: {cold: 3}, Ada: {friend: Bo}}
    steps:
      - leave: Bo
      - join: {Bo: {}}
    expect: {party: [Ada, Bo], friend: nobody, cold: 0}
  a step changes another's state within their bounds, even if they are stopped:
    party: {Ada: {cold: 4}, Bo: {cold: 3, dead: yes}}
    steps:
      - {do: warm, who: Ada, with: {patient: Bo}}
      - {expect: {cold: 2}, who: Bo}
      - {do: warm, who: Ada, with: {patient: Bo, by: 9}}
      - {expect: {cold: 0}, who: Bo}
      - {expect: {cold: 4}, who: Ada}
  the right side of such a step is read as the one who acts:
    party: {Ada: {cold: 1, might: 2}, Bo: {cold: 5, might: 0}}
    steps:
      - {do: copy, who: Ada, with: {patient: Bo}}
      - {expect: {cold: 3}, who: Bo}
  a step reaches along a chain of characters:
    party: {Ada: {friend: Bo}, Bo: {friend: Cy}, Cy: {cold: 2}}
    steps:
      - {do: warm at second hand, who: Ada}
      - {expect: {cold: 1}, who: Cy}
  another's track runs its levels with their dice:
    party: {Ada: {}, Bo: {}}
    steps:
      - {do: startle, who: Bo, with: {patient: Ada}, dice: {Ada: [3]}}
      - {expect: {faints: 3}, who: Ada}
  another's lasting effect runs on their clock:
    party: {Ada: {}, Bo: {}}
    steps:
      - {do: ward, who: Ada, with: {patient: Bo}}
      - pass: 30 min
      - {do: ward, who: Ada, with: {patient: Bo}}
      - pass: 59 min
      - {expect: {warded: yes}, who: Bo}
      - {expect: {warded: no}, who: Ada}
      - pass: 1 min
    expect: {warded: no}
  an action runs as the other, with their dice and the caller's arguments:
    party: {Ada: {might: 2}, Bo: {cold: 5, might: 0}}
    steps:
      - {do: nurse, who: Ada, with: {patient: Bo}, dice: {Bo: [1], Ada: [6]}}
      - {expect: {cold: 2, notes: [6]}, who: Bo}
  it is skipped if a requirement fails:
    party: {Ada: {cold: 5}, Bo: {}}
    steps: {do: nurse, who: Ada, with: {patient: Bo}, dice: {Ada: [6]}}
    expect: {notes: [6]}
  it is skipped if the other is stopped:
    party: {Ada: {}, Bo: {cold: 5, dead: yes}}
    steps:
      - {do: nurse, who: Ada, with: {patient: Bo}, dice: {Ada: [6]}}
      - {expect: {cold: 5}, who: Bo}
  but not if that is me:
    given: {cold: 5}
    steps: {do: last breath, dice: [2]}
    expect: {cold: 3, dead: yes}
  dice in a formula belong to whoever's step is running:
    party: {Ada: {friend: Bo}, Bo: {might: 10}}
    steps: {do: borrow a blow, who: Ada, dice: {Ada: [4]}}
    expect: {notes: [14]}
  for goes through the party in order:
    party: {Zed: {}, Ada: {dead: yes}}
    steps: {do: call the roll}
    expect: {called: [Zed, Ada]}
  the if of a for is worked out beforehand:
    party: {Ada: {}, Bo: {}, Cy: {}}
    steps: {do: chill the warm}
    expect: {cold: 1}
  so are the dice of its list:
    steps: {do: count up, dice: [1, 5, 2, 4]}
    expect: {notes: [52, 34]}
  and those of its if:
    party: {Ada: {}, Bo: {}, Cy: {}}
    steps:
      - {do: draw lots, dice: {GM: [6, 1, 4, 2, 3]}}
    expect: {sum(one.cold for one in party): 5, count(one for one in party if one.cold == 0): 1}
  a list that grows is gone through as it was:
    given: {notes: [1, 2]}
    steps: {do: double the notes}
    expect: {notes: [1, 2, 1, 2]}
  an empty list runs nothing:
    steps: {do: double the notes}
    expect: {notes: []}
  for goes through the rows of a table:
    steps: {do: try on}
    expect: {notes: [3, 6, 1]}
  one for may stand inside another:
    party: {Ada: {might: 1}, Bo: {might: 2}, Cy: {might: 3}}
    steps: {do: pair off}
    expect: {notes: [12, 13, 21, 23, 31, 32]}
  a parameter may be a list of characters:
    party: {Ada: {}, Bo: {}, Cy: {}}
    given: {cold: 3}
    steps:
      - {do: warm all, who: Ada, with: {patients: [Bo, Cy, Bo]}}
      - {expect: {cold: 1}, who: Bo}
    expect: {sum(one.cold for one in party): 6}
