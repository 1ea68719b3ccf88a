name: winter
state:
  hp: integer
actions:
  wound:
    do: hp = hp / 2
