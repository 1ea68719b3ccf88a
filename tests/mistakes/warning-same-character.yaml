name: winter
state:
  cold: integer
actions:
  gust:
    do:
      - for: one in party
        do: cold += 1
