name: winter
state:
  hp: integer
actions:
  rest:
    do:
      - say "You rest"
      -hp += 1
