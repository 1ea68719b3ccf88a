name: winter
state:
  hp: integer
actions:
  rest:
    do: "say \"Dawn: you are
      at {hpp} hp\""
