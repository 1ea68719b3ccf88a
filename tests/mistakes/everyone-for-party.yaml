name: winter
state:
  cold: integer
rules:
  result: sum(one.cold for one in everyone)
