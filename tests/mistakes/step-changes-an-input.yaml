name: winter
inputs:
  hp: integer
actions:
  rest:
    do: hp += 1
