rules: ./sound/camp.yaml
party:
  Ada: {race: dwarve}
steps:
  - pass: 1 h
