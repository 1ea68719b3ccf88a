name: winter
inputs:
  endurance: integer
rules:
  stamina: endurence * 2
