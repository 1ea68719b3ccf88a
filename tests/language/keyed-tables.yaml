name: keyed-tables

inputs:
  indoors: {type: flag, default: no}

tables:
  grounds:
    rows: {road: {}, deep mud: {}, scree: {}}
  light: {key: flag, type: integer, rows: {yes: 1, no: 3}}
  cover: {key: [none, half, full], type: integer, rows: {none: 0, half: 2, full: 5}}
  going: {key: grounds, type: mph, rows: {Deep-Mud: 1, otherwise: 3}}
  exposure:
    key: {air: °F, wind: mph}
    type: min
    rows:
      below 0: {below 20: 30, from 20: 10}
      from 0: {up to 40: 120, above 40: 60}
  footing:
    key: {ground: grounds, wet: flag}
    columns: {dc: integer}
    rows:
      road: {otherwise: {dc: 0}}
      otherwise: {yes: {dc: 15}, no: {dc: 10}}

examples:
  a flag as the key:
    expect: {light(indoors): 3, light(not indoors): 1}
  a choice as the key:
    expect: {cover(half): 2, cover(full): 5}
  a table as the key:
    expect: {going(deep_mud): 1 mph, going(grounds.scree): 3 mph}
  several keys nest in order, each with bands of its own:
    expect:
      exposure(-1 °F, 19 mph): 30 min
      exposure(-1 °F, 20 mph): 10 min
      exposure(0 °F, 40 mph): 2 h
      exposure(0 °C, 41 mph): 1 h
  keys may be given by name:
    expect: {"exposure(wind = 25 mph, air = -20 °C)": 10 min}
  keys of different kinds:
    expect: {"footing(road, yes).dc": 0, "footing(scree, yes).dc": 15, "footing(scree, no).dc": 10}
