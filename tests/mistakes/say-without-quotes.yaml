name: winter
actions:
  rest:
    do: say You feel better
