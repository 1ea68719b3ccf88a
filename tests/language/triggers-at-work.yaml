name: triggers-at-work
text: Triggers whose steps bear on triggers, tracks, meters and effects.

inputs:
  case: [rewound, self ending, once, chain, drained, banded, lapsing]
  tank: {type: l, default: 10}

state:
  fired: integer
  done: flag
  age: {type: s, rate: 1}
  times: list of s
  fuel: {type: l, start: 10, min: 0, max: tank, rate: -1 l/min, while: case is drained}

tables:
  phases: {key: s, type: [early, late], rows: {up to 45: early, above 45: late}}

effects:
  lit: {lasts: 1 min}

tracks:
  slide:
    levels:
      1: {do: [fired += 1, slide += 1]}
      2: {do: [fired += 10, slide = 0]}
      3: {do: fired += 100}

triggers:
  rewinder: {after: 1 min, while: case is rewound, do: [times += age, reset rewinder]}
  ender: {every: 1 min, while: case is self_ending and not done, do: [fired += 1, done = yes]}
  first time: {when: case is once and done, on_break: pause, do: fired += 1}
  empty: {when: fuel == 0, do: [times += age, fuel = 99 l]}
  dusk: {when: case is banded and phases(age) is late, do: times += age}
  relight: {when: case is lapsing and not lit, do: [times += age, lit = yes]}

examples:
  a trigger that resets itself is ready again, with a count of 0:
    given: {case: rewound}
    steps: {pass: 150 s}
    expect: {times: [1 min, 2 min], rewinder.count: 0}
  a trigger that ends its own while restarts:
    given: {case: self ending}
    steps: {pass: 5 min}
    expect: {fired: 1, ender.count: 0}
  a when that pauses fires only the first time:
    given: {case: once}
    steps: [set: {done: yes}, set: {done: no}, set: {done: yes}]
    expect: {fired: 1}
  the steps of a level may move its own track:
    given: {case: chain}
    steps: {set: {slide: 1}}
    expect: {fired: 11, slide: 0}
  a meter is clamped when a step stores it, and runs on from there:
    given: {case: drained, tank: 4 l}
    steps: {pass: 9 min}
    expect: {times: [4 min, 8 min], fuel: 3 l}
  a meter crosses a band at the right second:
    given: {case: banded}
    steps: {pass: 2 min}
    expect: {times: [46 s]}
  a trigger sees an effect run out, and may switch it on again:
    given: {case: lapsing}
    steps: {pass: 2 min}
    expect: {times: [0 s, 1 min, 2 min], lit: yes}
