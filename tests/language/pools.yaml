name: pools

state: {hits: integer, best: integer}

checks:
  shoot:
    given: {dice: integer}
    roll: faces((dice)d6)
    outcomes:
      critical: count(f for f in roll if f == 6) >= 2
      hit: any(f >= 4 for f in roll)
      miss: otherwise
  clash:
    roll: {mine: faces(2d6), theirs: faces(d6)}
    outcomes: {won: 'mine[1] > theirs[1]', lost: otherwise}

actions:
  fire:
    given: {dice: integer}
    check: shoot(dice)
    then:
      critical: hits = 10
      hit: [hits = count(f for f in roll if f >= 4), 'best = roll[1]']
      miss: hits = -1
  fight:
    check: clash
    then: {won: 'best = mine[2]'}

examples:
  faces are listed from the highest:
    steps:
      - {roll: faces(4d6), dice: [2, 6, 1, 2], gives: [6, 2, 2, 1]}
      - {roll: faces(d20), dice: [13], gives: [13]}
      - {roll: faces(3dF), dice: [0, -1, 1], gives: [1, 0, -1]}
      - {roll: faces(2d6 ft), dice: [1, 3], gives: [3 ft, 1 ft]}
      - {roll: faces(d6) + faces(2d8), dice: [2, 1, 7], gives: [2, 7, 1]}
  dropped dice are left out:
    steps:
      - {roll: faces(4d6kh2), dice: [2, 6, 1, 3], gives: [6, 3]}
      - {roll: faces(4d6kl2), dice: [2, 6, 1, 3], gives: [2, 1]}
      - {roll: faces(3d6dh1), dice: [2, 6, 4], gives: [4, 2]}
  faces are as the suffixes leave them:
    steps:
      - {roll: faces(2d6ro1), dice: [1, 3, 5], gives: [5, 3]}
      - {roll: faces(3d6min3), dice: [1, 6, 2], gives: [6, 3, 3]}
  each extra die is an item:
    steps:
      - {roll: faces(2d6!), dice: [6, 6, 6, 2, 1], gives: [6, 6, 6, 2, 1]}
  a die that adds up is one item:
    steps:
      - {roll: faces(d6!!), dice: [6, 6, 2], gives: [14]}
  no dice have no faces:
    steps:
      - {roll: faces(0d6), dice: [], gives: []}
      - {roll: count(faces((hits)d6)), dice: [], gives: 0}
  a check rolls a list:
    steps:
      - {do: fire, with: {dice: 3}, dice: [4, 1, 6]}
      - expect: {hits: 2, best: 6}
      - {do: fire, with: {dice: 3}, dice: [6, 1, 6]}
      - expect: {hits: 10}
      - {do: fire, with: {dice: 0}, dice: []}
      - {do: fight, dice: [3, 5, 4]}
    expect: {hits: -1, best: 3}
  e explodes on any comparison:
    steps:
      - {roll: d10e>=9, dice: [9, 10, 8], gives: 27}
      - {roll: d10e>9, dice: [9], gives: 9}
      - {roll: d6e<=2, dice: [2, 1, 6], gives: 9}
      - {roll: d6e==3, dice: [3, 6], gives: 9}
      - {roll: 1d6e!=1, dice: [4, 2, 1], gives: 7}
      - {roll: d10e≥9, dice: [9, 1], gives: 10}
      - {roll: d10e>=(4 + 4), dice: [8, 7], gives: 15}
  e is otherwise an exclamation mark:
    steps:
      - {roll: faces(3d10e>=9), dice: [9, 9, 9, 1, 2, 3], gives: [9, 9, 9, 3, 2, 1]}
      - {roll: 2d10e>=9cs>=8, dice: [9, 9, 8, 1], gives: 3}
      - {roll: 2d10e>=9kh1, dice: [9, 9, 2, 1], gives: 9}
  a die in brackets has all its faces:
    steps:
      - {roll: d(66), dice: [59], gives: 59}
