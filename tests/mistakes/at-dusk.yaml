name: winter
state:
  cold: integer
triggers:
  dawn:
    at: dusk
    do: cold = 0
