name: dice

inputs:
  two: {type: integer, default: 2}

state:
  total: integer
  delay: s
  passed: flag

tables:
  arms:
    columns: {harm: integer}
    rows: {fist: {harm: 1}, club: {harm: d4}}

rules:
  blow: d6
  doubled: {given: {n: integer}, is: n + n}

actions:
  plain: {do: total = d20 + 3d6}
  percentile: {do: total = d% - d100}
  fate: {do: total = 4dF}
  computed: {do: total = (two + 1)d6 + d(two * 4) + (two)d(two)}
  none: {do: total = 5 + (two - 2)d6 + 0d6}
  ordered: {do: total = d6! * 10 - d20}
  timed: {do: delay = 1d6 min}
  under: {do: passed = 3d6 <= 12}
  unequal: {do: passed = 1d6!=3}
  either: {do: total = if two > 2 then d4 else d20}
  two blows: {do: "total = sum(blow * n for n in [1, 10])"}
  every arm: {do: total = sum(arm.harm for arm in arms + arms)}
  double: {do: total = doubled(d6)}

examples:
  one die and several:
    steps: {do: plain, dice: [17, 1, 4, 6]}
    expect: {total: 28}
  percentile dice run from 1 to 100:
    steps: {do: percentile, dice: [100, 1]}
    expect: {total: 99}
  a face of 00 is 100:
    steps: {do: percentile, dice: [00, 05]}
    expect: {total: 95}
  fate dice:
    steps: {do: fate, dice: [-1, 0, 1, 1]}
    expect: {total: 1}
  formulas for the count and the faces:
    steps: {do: computed, dice: [1, 2, 3, 8, 2, 1]}
    expect: {total: 17}
  no dice come to 0:
    steps: {do: none}
    expect: {total: 5}
  terms are rolled from the left, each to its end:
    steps: {do: ordered, dice: [6, 1, 15]}
    expect: {total: 55}
  a unit may follow:
    steps: {do: timed, dice: [2]}
    expect: {delay: 120 s}
  a comparison tests the total:
    steps:
      - {do: under, dice: [6, 5, 1]}
      - expect: {passed: yes}
      - {do: under, dice: [6, 6, 1]}
    expect: {passed: no}
  not equal is no explosion:
    steps: {do: unequal, dice: [6]}
    expect: {passed: yes}
  the side not taken rolls nothing:
    steps: {do: either, dice: [20]}
    expect: {total: 20}
  a random rule is rolled each time it is read:
    steps: {do: two blows, dice: [6, 1]}
    expect: {total: 16}
  a random column is rolled each time it is read:
    steps: {do: every arm, dice: [4, 2]}
    expect: {total: 8}
  an argument is rolled once:
    steps: {do: double, dice: [4]}
    expect: {total: 8}
