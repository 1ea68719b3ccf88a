name: winter
inputs:
  level: integer
rules:
  bonus: =level * 2
