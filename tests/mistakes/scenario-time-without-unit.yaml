rules: ./sound/camp.yaml
steps:
  - pass: 2
