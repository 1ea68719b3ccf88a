name: winter
state:
  cold: integer
triggers:
  dawn:
    at: 6 am
    do: cold = 0
