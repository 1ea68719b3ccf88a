name: order-of-time
stop_when: [halted, age >= 1 day]

inputs:
  case: [kinds, written, moved, rescan, cancel, second, stop, strict, none]

state:
  trail: list of text
  halted: flag
  woken: flag
  age: {type: s, rate: 1}
  fast: flag
  run: {type: m, rate: if fast then 10 m/s else 1 m/s, while: case is second}

effects:
  glowing: {lasts: 1 min}

tracks:
  upper: {levels: {1: {do: trail += "upper 1"}, 2: {do: trail += "upper 2"}}}
  lower: {levels: {1: {do: trail += "lower 1"}}}

triggers:
  sleeper: {when: woken, do: trail += "sleeper"}
  raise:
    after: 1 min
    while: case is kinds
    do: [lower = 1, upper = 2, trail += (if glowing then "lit" else "dark")]
  first: {every: 1 min, while: case is not none, do: trail += "first"}
  waker: {after: 1 min, while: case is rescan, do: woken = yes}
  canceller: {after: 1 min, while: case is cancel, do: fast = yes}
  stopper: {after: 1 min, while: case is stop, do: halted = yes}
  last: {every: 1 min, while: case is not none and not fast, do: trail += "last"}
  jumper: {every: 1 min, while: case is moved, before: first, do: trail += "jumper"}
  speeder: {after: 5 s, while: case is second, do: fast = yes}
  reached: {when: case is strict and age >= 10 s, do: trail += "reached"}
  passed: {when: case is strict and age > 10 s, do: trail += "passed"}

examples:
  triggers fire in the order defined:
    given: {case: written}
    steps: {pass: 2 min}
    expect: {trail: [first, last, first, last]}
  an effect runs out first, and levels come before the other triggers:
    given: {case: kinds, glowing: yes}
    steps: {pass: 1 min}
    expect: {trail: [dark, upper 1, upper 2, lower 1, first, last]}
  before moves a trigger ahead:
    given: {case: moved}
    steps: {pass: 1 min}
    expect: {trail: [jumper, first, last]}
  after each event the search starts from the top:
    given: {case: rescan}
    steps: {pass: 1 min}
    expect: {trail: [first, sleeper, last]}
  a trigger whose while fails in the same second does not fire:
    given: {case: cancel}
    steps: {pass: 1 min}
    expect: {trail: [first]}
  a second passes at the rate from before it:
    given: {case: second}
    steps: [pass: 5 s, expect: {run: 5 m, fast: yes}, pass: 1 s]
    expect: {run: 15 m}
  a strict comparison turns a second later:
    given: {case: strict}
    steps: [pass: 10 s, expect: {trail: [reached]}, pass: 1 s]
    expect: {trail: [reached, passed]}
  passing time in pieces changes nothing:
    given: {case: written}
    steps: [pass: 1 s, pass: 0 s, pass: 88 s, pass: 31 s]
    expect: {trail: [first, last, first, last], age: 2 min}
  stop_when halts settling, triggers and meters:
    given: {case: stop}
    steps: {pass: 1 h}
    expect: {trail: [first], age: 1 min}
  things go on from where they stood when stop_when ends:
    given: {case: stop}
    steps: [pass: 1 h, set: {halted: no}, expect: {trail: [first, last]}, pass: 30 s]
    expect: {age: 90 s}
  a lasting effect stands still too:
    given: {case: none, glowing: yes, halted: yes}
    steps: {pass: 1 h}
    expect: {glowing: yes}
  any stop_when of a list will do:
    given: {case: none}
    steps: {pass: 1 week}
    expect: {age: 1 day}
