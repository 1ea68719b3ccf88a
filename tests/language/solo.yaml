title: a scenario without a party has one character
rules: [./camp.yaml, ./extends.yaml]
steps:
  - pass: 1 h
  - {expect: {trail: [pang, grumble]}, who: character}
