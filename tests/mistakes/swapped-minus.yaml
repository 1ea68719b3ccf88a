name: winter
state:
  hp: integer
actions:
  bleed:
    do: hp =-1
