name: winter
state:
  cold: integer
triggers:
  dawn:
    at: 25:00
    do: cold = 0
