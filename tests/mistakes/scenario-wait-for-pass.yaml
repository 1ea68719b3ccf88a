rules: ./sound/camp.yaml
steps:
  - wait: 1 h
