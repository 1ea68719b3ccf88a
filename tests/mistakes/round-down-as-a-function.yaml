name: hunger
inputs: {con: integer}
rules:
  bonus: round down(con / 2)
