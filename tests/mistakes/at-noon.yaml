name: winter
state:
  cold: integer
triggers:
  dawn:
    at: noon
    do: cold = 0
