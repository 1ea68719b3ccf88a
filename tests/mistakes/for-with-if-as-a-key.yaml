name: winter
state:
  cold: integer
actions:
  a:
    do:
      - for: one in party
        if: one.cold > 0
        do: one.cold += 1
