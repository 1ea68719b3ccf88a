name: hunger
state: {n: integer}
triggers:
  dawn:
    every: 1 day
    at: 6:00
    do: n += 1
