name: winter
state:
  cold: integer
rules:
  result: time of day > 6:00
