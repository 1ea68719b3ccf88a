name: winter
state:
  cold: integer
triggers:
  dawn:
    at: now + 1 h
    do: cold = 0
