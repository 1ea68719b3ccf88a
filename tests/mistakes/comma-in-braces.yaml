name: winter
inputs:
  x: integer
rules:
  bonus: {is: max(0, x)}
