name: winter
state:
  cold: integer
actions:
  a:
    do:
      - for: one in party
      - one.cold += 1
