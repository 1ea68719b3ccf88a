name: winter
inputs:
  level: integer
rules:
  bonus: floor((level - 1) / 2
