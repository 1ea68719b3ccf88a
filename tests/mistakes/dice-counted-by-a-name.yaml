name: winter
inputs:
  level: integer
rules:
  damage: level d6
