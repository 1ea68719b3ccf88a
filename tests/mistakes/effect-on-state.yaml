name: winter
state:
  hp: integer
  poisoned: flag
effects:
  sick:
    when: poisoned
    add: {hp: -2}
