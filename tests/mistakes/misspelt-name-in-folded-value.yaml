name: winter
inputs:
  soaked: flag
  endurance: integer
rules:
  stamina: >
    if soaked
    then endurance - 2
    else endurence
