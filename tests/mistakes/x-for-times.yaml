name: winter
inputs:
  level: integer
rules:
  bonus: level x 2
