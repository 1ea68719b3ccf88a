name: winter
// Movement
rules:
  speed: 30 ft
