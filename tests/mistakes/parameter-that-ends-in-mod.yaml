name: hunger
rules:
  hp:
    given: {con mod: integer}
    is: con mod + 8
