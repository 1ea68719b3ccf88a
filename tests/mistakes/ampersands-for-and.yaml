name: winter
inputs:
  wet: flag
  windy: flag
rules:
  miserable: wet && windy
