name: winter
rules:
  speed: 30'
