name: winter
state:
  cold: integer
triggers:
  dawn:
    at: time_of_day == 6:00
    do: cold = 0
