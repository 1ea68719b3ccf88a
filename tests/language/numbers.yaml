name: numbers

inputs:
  share: {type: number, default: 0}
  lit: {type: flag, default: true}
  first: {type: [low, high], default: low}
  second: {type: [high, low], default: low}
  motto: {type: text, default: 1 + 1}

rules:
  quoted: '"left ear"'
  typed: {type: text, is: motto}

examples:
  flags have two spellings each:
    given: {lit: false}
    expect: {lit: no, true: yes, yes == true: true, no == false: yes}
  whole numbers may have a sign:
    expect: {+2 + -3: -1}
  every way to write a fraction:
    expect:
      0.75 * 4: 3
      3/4 * 8: 6
      ¾ * 12: 9
      1½ * 2: 3
      1 1/2 * 4: 6
      10% * 50: 5
  a given value may be written in those ways too:
    steps:
      - set: {share: ¾}
      - expect: {share * 4: 3}
      - set: {share: 10%}
      - expect: {share * 10: 1}
      - set: {share: -1½}
      - expect: {share * 2: -3}
  nothing is rounded on the way:
    given: {share: 1/3}
    expect:
      0.1 + 0.2 == 0.3: yes
      share + share + share: 1
      share == 0.3333333333333333: no
      2 ^ 64 + 1: 18446744073709551617
  choices with the same words are one type:
    expect: {first is second: yes}
  a value declared as text is the text itself:
    expect: {motto == "1 + 1": yes}
  a rule is always a formula:
    expect: {quoted: left ear, typed: 1 + 1}
