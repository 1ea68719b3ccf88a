extends: ./sound/camp.yaml
steps:
  - pass: 1 h
