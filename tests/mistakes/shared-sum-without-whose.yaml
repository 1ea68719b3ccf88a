name: winter
state:
  cold: integer
  total: {type: integer, shared: yes}
actions:
  tally:
    shared: yes
    do: total = sum(cold for pony in party)
