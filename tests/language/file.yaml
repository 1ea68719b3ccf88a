name: file
title: The file's own keys, and scalars that YAML would give a type
text: Every scalar is text until the language says what it is.
credit: Nobody's game.
format: 1
show: stance

inputs:
  code: {type: text, default: 010, text: A note., ruling: A reading.}
  answer: {type: text, default: no}
  large: {type: text, default: 1e3}
  padded: {type: integer, default: 010}
  tenth: {type: number, default: 0.1}
  stance: {type: [no, off, "null", 00], default: off}
  scores: {type: list of integer, default: 4, aliases: marks}

actions:
  nothing much:
    text: One requirement and one step, neither in a list.
    ruling: Any definition may carry a ruling.
    requires: padded == 10
    do: say "done"

examples:
  text keeps its spelling:
    expect: {code == "010": yes, answer == "no": yes, large == "1e3": yes}
  a leading zero is not octal:
    expect: {padded: 10}
  a decimal is no float:
    expect: {tenth * 3 == 0.3: yes}
  words that YAML knows are only words:
    given: {stance: no}
    expect: {stance: no, "shift(stance, 3)": 00}
  a single item will do for a list:
    given: {marks: 7}
    steps: {do: nothing much}
    expect: {scores: [7], count(scores): 1}
  a single default will do for a list:
    expect: {scores: [4]}
