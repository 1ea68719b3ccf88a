name: winter
state:
  hp: integer
actions:
  rest:
    do:
      - hp: 10
