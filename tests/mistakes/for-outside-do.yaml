name: winter
state:
  cold: integer
triggers:
  a:
    every: 1 h
    for: one in party
    do: one.cold += 1
