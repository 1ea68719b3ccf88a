name: camp
state:
  rested: {type: h, rate: 1}
examples:
  a night:
    steps:
      - pass: six hours
