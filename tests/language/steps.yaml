name: steps

inputs:
  a: {type: flag, default: no}
  b: {type: flag, default: no}

state:
  n: {type: integer, start: 10}
  seen: integer
  bag: {type: list of fruit, start: [fig, plum, fig]}
  stance: [standing, prone]

tables:
  fruit:
    rows: {fig: {}, plum: {}, pear: {}}

rules:
  double: n * 2

checks:
  toss: {roll: d6, target: 4, outcomes: {high: roll >= target, low: otherwise}}

actions:
  change: {do: [n = 3, n += 4, n -= 1, stance = prone]}
  look: {do: [seen = double, n += 1, seen += double]}
  pick: {do: [bag += pear, bag += fig]}
  eat: {do: [bag -= fig, bag -= pear]}
  swap: {do: ["bag += [pear, pear]", "bag -= [fig, fig, pear]"]}
  remember: {do: [let old = n, n = 0, let old = old + d6, seen = old + old]}
  one line: {do: if a then n = 1 else n = 2}
  dangling: {do: if a then if b then n = 1 else n = 2}
  block:
    do:
      - let step = 1
      - if: a
        then: [let step = 5, n += step, n += step]
        else:
          - if: b
            then: n = 0
      - n += step
  nested:
    do:
      - check: toss
        then:
          high:
            - let first = roll
            - check: toss
              then: {low: seen = first * 10 + roll}
            - n = roll - target
      - n += 100

examples:
  set, add and take away:
    steps: {do: change}
    expect: {n: 6, stance: prone}
  a rule sees each change at once:
    steps: {do: look}
    expect: {seen: 42}
  adding to a list appends:
    steps: {do: pick}
    expect: {bag: [fig, plum, fig, pear, fig]}
  taking from a list removes the first match, if there is one:
    steps: {do: eat}
    expect: {bag: [plum, fig]}
  several items at a time:
    steps: {do: swap}
    expect: {bag: [plum, pear]}
  let keeps a value, and rolls once:
    steps: {do: remember, dice: [3]}
    expect: {seen: 26}
  if and else on one line:
    steps: [do: one line, expect: {n: 2}, set: {a: yes}, do: one line]
    expect: {n: 1}
  an else belongs to the nearest if:
    steps: [do: dangling, expect: {n: 10}, set: {a: yes}, do: dangling]
    expect: {n: 2}
  a let name ends with its list of steps:
    given: {a: yes}
    steps: {do: block}
    expect: {n: 21}
  a mapping may have an else, or none:
    steps: [do: block, expect: {n: 11}, set: {b: yes}, do: block]
    expect: {n: 1}
  a check inside a check has its own roll:
    steps: {do: nested, dice: [6, 2]}
    expect: {seen: 62, n: 102}
