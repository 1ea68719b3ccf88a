name: winter
state:
  chill: integer
actions:
  shiver:
    do: chill++
# mend: chill++ => <2>
