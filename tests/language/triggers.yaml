name: triggers

inputs:
  on: {type: "list of [every, after, when, paused, both, guarded]", default: []}
  gap: {type: s, default: 600}
  armed: {type: flag, default: no}
  unset: flag

state:
  fired: integer
  counts: list of integer

triggers:
  repeating:
    every: gap
    while: every in on
    do: [fired += 1, counts += repeating.count]
  delayed: {after: gap, while: after in on, do: fired += 1}
  instant: {when: when in on, do: fired += 1}
  patient: {every: gap, while: paused in on, on_break: pause, do: fired += 1}
  wary: {when: armed, while: both in on, do: fired += 1}
  guarded by while: {when: unset, while: guarded in on, do: fired += 1}

actions:
  rewind: {do: [reset repeating, reset delayed, reset instant, reset patient]}

examples:
  every fires at its last second, and again:
    given: {on: every}
    steps: [pass: 599 s, expect: {fired: 0}, pass: 1 s, expect: {fired: 1}, pass: 29 min]
    expect: {fired: 3}
  nothing fires without its while:
    steps: {pass: 1 day}
    expect: {fired: 0}
  count is how often it has fired before:
    given: {on: every}
    steps: {pass: 30 min}
    expect: {counts: [0, 1, 2], repeating.count: 3}
  a break restarts the clock and the count, however short:
    given: {on: every}
    steps: [pass: 19 min, set: {on: []}, set: {on: every}, pass: 9 min, expect: {fired: 1}, pass: 1 min]
    expect: {counts: [0, 0]}
  pause keeps the clock and the count through a break:
    given: {on: paused}
    steps: [pass: 19 min, set: {on: []}, pass: 1 h, set: {on: paused}, expect: {fired: 1}, pass: 1 min]
    expect: {fired: 2, patient.count: 2}
  reset puts the clock and the count back:
    given: {on: paused}
    steps: [pass: 19 min, do: rewind, pass: 9 min, expect: {patient.count: 0}, pass: 1 min]
    expect: {fired: 2}
  after fires once:
    given: {on: after}
    steps: [pass: 599 s, expect: {fired: 0}, pass: 1 s, expect: {fired: 1}, pass: 1 day]
    expect: {fired: 1}
  after fires again once it has restarted:
    given: {on: after}
    steps: [pass: 1 h, set: {on: []}, set: {on: after}, pass: 10 min, do: rewind, pass: 10 min]
    expect: {fired: 3}
  when fires at once, on joining too, and only once:
    given: {on: when}
    steps: [expect: {fired: 1}, pass: 1 h, set: {on: when}]
    expect: {fired: 1}
  when fires each time it turns true, and after a reset:
    steps: [set: {on: when}, set: {on: []}, set: {on: when}, expect: {fired: 2}, do: rewind]
    expect: {fired: 3}
  after no time is the same as when:
    given: {on: after, gap: 0 s}
    expect: {fired: 1}
  when with while needs both:
    steps: [set: {armed: yes}, expect: {fired: 0}, set: {on: both}]
    expect: {fired: 1}
  a condition is read only when it can matter:
    steps: {pass: 1 h}
    expect: {guarded_by_while.count: 0}
  the interval is rounded up to whole seconds:
    given: {on: every, gap: 1.1 s}
    steps: {pass: 11 s}
    expect: {fired: 5}
  one second is the shortest interval:
    given: {on: every, gap: 1 s}
    steps: {pass: 3 s}
    expect: {fired: 3}
  an interval that shrinks under its clock is due at once, and the clock is then 0:
    given: {on: every}
    steps: [pass: 9 min, set: {gap: 2 min}, expect: {fired: 1}, pass: 119 s]
    expect: {fired: 1}
  an interval that grows keeps its clock:
    given: {on: every}
    steps: [pass: 9 min, set: {gap: 15 min}, pass: 5 min, expect: {fired: 0}, pass: 1 min]
    expect: {fired: 1}
