name: functions

inputs:
  x: {type: number, default: 2.5}
  speed: {type: ft, default: 27}
  size: {type: [small, medium, large], default: medium}
  die: {type: ladder, default: fair}

tables:
  ladder:
    columns: {sides: integer}
    rows: {poor: {sides: 4}, fair: {sides: 6}, good: {sides: 8}}

examples:
  min and max:
    expect: {"min(x, 3, 1)": 1, "max(x, 3, 1)": 3, "min(speed, 10 yd)": 27 ft, "max(1 m, 1 yd)": 1 m}
  abs:
    expect: {abs(-x): 2.5, abs(x): 2.5, abs(-speed): 27 ft}
  clamp:
    expect: {"clamp(x, 0, 2)": 2, "clamp(x, 3, 4)": 3, "clamp(x, 0, 4)": 2.5, "clamp(x, 1, 1)": 1}
  rounding a half above zero:
    expect: {floor(x): 2, ceil(x): 3, round(x): 3, trunc(x): 2, round(0.5): 1}
  rounding a half below zero:
    given: {x: -2.5}
    expect: {floor(x): -3, ceil(x): -2, round(x): -3, trunc(x): -2, round(-0.5): -1}
  rounding just under a half:
    given: {x: 2.49}
    expect: {round(x): 2, round(-x): -2}
  a whole number stays as it is:
    given: {x: -3}
    expect: {floor(x): -3, ceil(x): -3, round(x): -3, trunc(x): -3}
  rounding to a step:
    expect:
      floor(speed, 5 ft): 25 ft
      ceil(speed, 5 ft): 30 ft
      round(speed, 2 ft): 28 ft
      trunc(-speed, 5 ft): -25 ft
      floor(speed, 1 m): 8 m
      round(x, 2): 2
      floor(x / 3, 1/4): 3/4
  shift moves along a choice and stops at its ends:
    expect:
      shift(size, 1): large
      shift(size, -1): small
      shift(size, 0): medium
      shift(size, 9): large
      shift(size, -9): small
  shift moves along a table and stops at its ends:
    expect:
      shift(die, 1).sides: 8
      shift(die, -2): poor
      shift(ladder.poor, 5): good
