name: hunger
inputs: {con: integer}
rules:
  con mod: floor((con - 10) / 2)
  hp: con mod +8
