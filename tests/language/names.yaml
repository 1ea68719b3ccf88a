name: names

units:
  stride: 1 yd

inputs:
  Home Town: {type: towns, default: Old Ford}
  größe: {type: integer, default: 2}
  力: {type: integer, default: 3}
  mood: {type: [calm, wild], default: calm}

state:
  kept: integer

tables:
  towns:
    columns: {Toll Price: integer}
    rows:
      Old Ford: {toll-price: 1}
      harbour: {toll_price: 5}

rules:
  harbour: 99
  wild: 7
  stride: 4
  twice: {given: {harbour: integer}, is: harbour * 2}

checks:
  dare:
    roll: {wild: d4}
    outcomes: {high: wild >= 3, low: otherwise}

actions:
  shadow:
    do: [let harbour = 1, kept = harbour]
  try:
    check: dare
    then: {low: kept = wild}

examples:
  letter case is ignored:
    given: {HOME TOWN: HARBOUR}
    expect: {Home_Town.TOLL_PRICE: 5, "MAX(1, 2)": 2, IF YES THEN 1 ELSE 2: 1}
  a hyphen is a space in a key or a given value:
    given: {home-town: old-ford}
    expect: {home_town: old_ford}
  a formula writes underscores or quotes:
    expect:
      home_town is old_ford: yes
      home_town is "Old Ford": yes
      towns."Old Ford".toll_price: 1
  letters of any script:
    given: {GRÖSSE: 4}
    expect: {größe * 力: 12}
  a row or choice comes ahead of a definition where its type is expected:
    given: {home town: harbour, mood: wild}
    expect:
      home_town is harbour: yes
      harbour is home_town: yes
      mood is wild: yes
      mood in [wild]: yes
      harbour + wild: 106
  a row can always be named through its table:
    expect: {towns.harbour.toll_price: 5, home_town is towns.old_ford: yes}
  output spells a name as its definition does:
    given: {home town: OLD_FORD}
    expect: {home_town.name == "Old Ford": yes}
  units have a namespace of their own:
    expect: {stride * 1 stride: 12 ft}
  a parameter hides a definition:
    expect: {twice(4): 8}
  a for name hides a definition:
    expect: {"sum(harbour for harbour in [1, 2])": 3}
  a let name hides a definition:
    steps: [do: shadow]
    expect: {kept: 1}
  a roll hides a definition:
    steps: [{do: try, dice: 2}]
    expect: {kept: 2}
