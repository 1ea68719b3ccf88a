name: printed tables

inputs:
  luck: {type: integer, default: 0}

tables:
  met:
    type: text
    rows: [wolves, bandits, a pedlar]
  haul:
    type: lb
    rows: [1, 2 kg, d6 lb, 1]
  only:
    type: text
    rows: [fog]
  sky:
    type: [clear, rain, hail, snow]
    weights: {clear: 5, rain: 2, hail: 0, snow: 1}
  purse:
    type: integer
    weights: {0: 3, 2d6: 1}
  stranger:
    roll: d100
    type: text
    rows: {01-50: a beggar, 51-95: a monk, 96-00: a king}
  vault:
    roll: d1000
    type: text
    rows: {001-990: dust, 991-000: a crown}
  skill:
    key: integer
    type: text
    rows: {1-89: poor, 90-00: fine}
  far:
    key: integer
    type: text
    rows: {1-899: near, 900-000: far}
  loot:
    roll: d6
    columns: {coins: integer, what: text}
    rows:
      1-3: {coins: 1, what: a purse}
      4-5: {coins: 10, what: a chest}
      6: {coins: loot().coins + loot().coins, what: a hoard}
  woe:
    roll: d6
    type: text
    rows:
      1-2: rain
      3-4: mud
      5: '{woe()} at night'
      6: '{woe()} and {woe()}'
  omen:
    type: text
    rows: [a crow, an owl, '{omen()}, twice']
  edge:
    roll: d10
    type: text
    rows:
      1, 6: sharp
      2-3, 9: dull
      4,5: bent
      7, 8, 10: plain
  signs:
    key: integer
    type: text
    rows:
      ≤ 3: low
      4-19: middling
      ≥ 20: high
  quoted:
    key: number
    type: text
    rows:
      '<= 3': low
      otherwise: middling
      '>= 20': high
  injury:
    roll: d66
    type: text
    rows: {11-26: a bruise, 31-56: a cut, 61-66: a break}
  name:
    roll: d666
    type: text
    rows: {111-366: short, 411-666: long}

examples:
  listed rows have a face each:
    steps:
      - {roll: met(), dice: [1], gives: wolves}
      - {roll: met(), dice: [3], gives: a pedlar}
      - {roll: haul(), dice: [2], gives: 2 kg}
      - {roll: haul(), dice: [3, 5], gives: 5 lb}
      - {roll: haul(), dice: [4], gives: 1 lb}
    expect: {only(1): fog}
  weights share out the faces in order:
    steps:
      - {roll: sky(), dice: [5], gives: clear}
      - {roll: sky(), dice: [6], gives: rain}
      - {roll: sky(), dice: [7], gives: rain}
      - {roll: sky(), dice: [8], gives: snow}
      - {roll: purse(), dice: [3], gives: 0}
      - {roll: purse(), dice: [4, 6, 5], gives: 11}
  a total takes the place of the roll:
    steps:
      - {roll: stranger(d100 + 10), dice: [41], gives: a monk}
      - {roll: loot(4).coins, dice: [], gives: 10}
      - {roll: stranger(d100 + 10), dice: [40], gives: a beggar}
    expect: {sky(6): rain, met(2): bandits, injury(31): a cut}
  a total past either end takes that end's row:
    given: {luck: 10}
    expect:
      stranger(100 + luck): a king
      stranger(1 - luck): a beggar
      sky(0): clear
      sky(9): snow
      injury(70): a break
  an inner roll is repeated until it misses every row that rolls again:
    steps:
      - {roll: woe(), dice: [6, 1, 3], gives: rain and mud}
      - {roll: woe(), dice: [6, 5, 6, 4, 6, 2], gives: mud and rain}
      - {roll: woe(), dice: [5, 5, 1], gives: rain at night}
      - {roll: woe(9), dice: [3, 3], gives: mud and mud}
      - {roll: omen(), dice: [3, 3, 2], gives: 'an owl, twice'}
      - {roll: loot().coins, dice: [6, 6, 4, 1], gives: 11}
      - {roll: loot().what, dice: [6], gives: a hoard}
  commas join bands:
    expect:
      '[edge(n) for n in 1 to 10]': [sharp, dull, dull, bent, bent, sharp, plain, plain, dull, plain]
  signs make open bands:
    expect:
      '[signs(n) for n in [-9, 3, 4, 19, 20, 99]]': [low, low, middling, middling, high, high]
      '[quoted(n) for n in [3, 3.1, 19.9, 20]]': [low, middling, middling, high]
  zeros end a range that would run backwards:
    steps:
      - {roll: stranger(), dice: [100], gives: a king}
      - {roll: vault(), dice: [1000], gives: a crown}
    expect: {skill(100): fine, far(1000): far}
  d66 is a d6 for each digit:
    steps:
      - {roll: injury(), dice: [2, 6], gives: a bruise}
      - {roll: injury(), dice: [6, 2], gives: a break}
      - {roll: name(), dice: [3, 6, 6], gives: short}
      - {roll: name(), dice: [4, 1, 1], gives: long}
