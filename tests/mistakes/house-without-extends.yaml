name: winter
change:
  speed: 25 ft
