name: winter
rules:
  max: 20
