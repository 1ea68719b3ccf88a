name: winter
rules:
  speed:
    is: 30 ft
    reach: 5 ft
