name: winter
actions:
  rest:
    do:
      - say: You rest
