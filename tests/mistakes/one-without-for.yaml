name: winter
state:
  cold: integer
rules:
  result: one.cold
