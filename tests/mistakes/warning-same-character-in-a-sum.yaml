name: winter
state:
  cold: integer
show: total
rules:
  total: sum(cold for one in party)
