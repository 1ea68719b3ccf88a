name: winter
state:
  hp: {type: integer, default: 10}
