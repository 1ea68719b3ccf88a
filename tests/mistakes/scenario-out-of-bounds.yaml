rules: ./sound/camp.yaml
party:
  Ada: {endurance: 15}
steps:
  - pass: 1 h
