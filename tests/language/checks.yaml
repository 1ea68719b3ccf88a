name: checks

inputs:
  lucky: {type: flag, default: no}

state:
  result: {type: text, start: untouched}
  margin: integer

checks:
  test:
    given: {skill: integer, dc: {type: integer, default: 10}}
    roll: if lucky then 2d20kh1 else d20
    target: dc - skill
    outcomes:
      disaster: {when: roll == 1, like: blunder}
      blunder: {when: roll <= 2, like: failure}
      triumph: roll == 20
      success: roll >= target
      failure: otherwise
  pair:
    roll: {skill: d8, fortune: d6!}
    outcomes:
      hit: max(skill, fortune) >= 4
      miss: otherwise

actions:
  spelt out:
    given: {skill: {type: integer, default: 2}}
    check: test(skill)
    then:
      blunder: result = "blunder"
      success: [result = "success", margin = roll - target]
      failure: result = "failure"
  brief:
    check: test(0, dc = 15)
    then: {failure: result = "failure"}
  opposed:
    check: test(0, dc = d20)
    then: {success: margin = target}
  both:
    check: pair
    then: {hit: margin = skill * 100 + fortune}

examples:
  meeting the target:
    steps: {do: spelt out, dice: [8]}
    expect: {result: success, margin: 0}
  one short of the target:
    steps: {do: spelt out, dice: [7]}
    expect: {result: failure}
  the first outcome that holds is taken:
    steps: {do: spelt out, with: {skill: 20}, dice: [2]}
    expect: {result: blunder}
  the roll is any formula, and the steps read it and the target:
    given: {lucky: yes}
    steps: {do: spelt out, dice: [3, 13]}
    expect: {margin: 5}
  an outcome that is left out counts as the one that it is like:
    steps: {do: spelt out, dice: [1]}
    expect: {result: blunder}
  like is followed to its end:
    steps: {do: brief, dice: [1]}
    expect: {result: failure}
  an outcome that is left out and like no other does nothing:
    steps: {do: spelt out, dice: [20]}
    expect: {result: untouched}
  a named argument replaces the default:
    steps: {do: brief, dice: [14]}
    expect: {result: failure}
  an argument is rolled once, before the check:
    steps: {do: opposed, dice: [5, 12]}
    expect: {margin: 5}
  named rolls are made in order:
    steps: {do: both, dice: [2, 6, 3]}
    expect: {margin: 209}
  a step of an example may roll a check by itself:
    steps:
      - {roll: test(2), dice: [8], gives: success}
      - {roll: test(2), dice: [1], gives: disaster}
    expect: {result: untouched}
