name: winter
inputs:
  endurance: integer
rules:
  stamina: 10 + endurance
    + endurence
