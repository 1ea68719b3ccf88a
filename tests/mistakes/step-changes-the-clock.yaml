name: winter
state:
  cold: integer
actions:
  result: {do: time_of_day = 6:00}
