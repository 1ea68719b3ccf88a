name: winter
state:
  hp: integer
  fatigue: integer
actions:
  rest:
    do:
      hp += 1
      fatigue = 0
