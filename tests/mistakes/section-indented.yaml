name: winter
inputs:
  endurance: integer
  rules:
    stamina: endurance * 2
