name: winter
state:
  cold: integer
rules:
  result: time > 20:00
