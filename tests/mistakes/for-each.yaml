name: winter
state:
  cold: integer
actions:
  a:
    do:
      - for: each one in party
        do: one.cold += 1
