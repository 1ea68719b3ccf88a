name: hunger
inputs: {con: integer}
rules:
  bonus: (con - 10) / 2 rounded down
