name: winter
state:
  chill: integer
actions:
  shiver:
    do: chill++
