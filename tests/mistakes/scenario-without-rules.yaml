steps:
  - pass: 1 h
