name: winter
inputs:
  level: integer
rules:
  bonus: 2 level
