rules: ./sound/camp.yaml
steps:
  - pass: 1 h
    dice: 12, 7
