name: winter
rules:
  - speed: 30 ft
  - reach: 5 ft
