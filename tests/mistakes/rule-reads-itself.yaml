name: winter
rules:
  speed: speed - 10 ft
