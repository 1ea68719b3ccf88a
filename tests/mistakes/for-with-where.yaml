name: winter
state:
  cold: integer
actions:
  a:
    do:
      - for: one in party where one.cold > 0
        do: one.cold += 1
