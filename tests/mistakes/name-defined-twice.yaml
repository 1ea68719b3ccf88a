name: winter
inputs:
  speed: ft
rules:
  speed: 30 ft
