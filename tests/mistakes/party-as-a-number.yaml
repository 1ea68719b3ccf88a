name: winter
state:
  cold: integer
rules:
  result: party / 2
