name: rules

inputs:
  might: {type: integer, default: 4}

rules:
  early: late + 1
  late: might * 2
  reach: {is: might * 5 ft - 10 ft, min: 0, max: 10 yd}
  capped: {is: 10, max: might}
  metric: {type: kg, is: 3}
  manner: {type: [meek, bold], is: if might > 5 then bold else meek}
  doubling: {type: integer, is: 2 ^ might}
  throw:
    given: {weight: lb, run_up: {type: ft, default: 10}}
    is: run_up + might * 10 ft * 1 lb / weight
    max: 100 ft
  graded: {given: {score: {type: integer, min: 1, max: 5}}, is: score * 10}

examples:
  a rule may read one that stands later:
    expect: {early: 9}
  a rule follows its inputs:
    steps: [expect: {early: 9, manner: meek}, set: {might: 6}]
    expect: {early: 13, manner: bold}
  a rule is clamped to its bounds:
    steps:
      - expect: {reach: 10 ft, capped: 4}
      - set: {might: 1}
      - expect: {reach: 0 ft}
      - set: {might: 20}
    expect: {reach: 30 ft, capped: 10}
  a bare number is in the declared unit:
    expect: {metric: 3000 g}
  a power of whole numbers may be an integer:
    expect: {doubling: 16}
  parameters have types and defaults:
    expect: {throw(2 lb): 30 ft, "throw(32 oz, 1 yd)": 23 ft}
  a rule with parameters is clamped too:
    expect: {throw(1 oz): 100 ft}
  an argument is clamped to the bounds of its parameter:
    expect: {graded(might + 5): 50, graded(0): 10}
