name: winter
inputs:
  soaked: boolean
