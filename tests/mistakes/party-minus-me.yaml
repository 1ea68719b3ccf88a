name: winter
state:
  cold: integer
rules:
  result: count(party - me)
