name: winter
state:
  cold: integer
actions:
  a:
    do:
      - for: n in 3
        do: cold += 1
