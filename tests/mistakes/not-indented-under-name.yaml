name: winter
inputs:
  endurance:
  type: integer
  default: 5
