name: winter
state:
  cold: integer
triggers:
  dawn:
    at: 6
    do: cold = 0
