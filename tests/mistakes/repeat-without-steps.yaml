name: hunger
examples:
  a week:
    steps:
      - repeat: 7
      - pass: 1 day
