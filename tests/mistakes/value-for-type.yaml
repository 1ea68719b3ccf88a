name: winter
inputs:
  endurance: 5
