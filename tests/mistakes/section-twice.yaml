name: winter
rules:
  speed: 30 ft
inputs:
  soaked: flag
rules:
  reach: 5 ft
