title: Winter
rules:
  speed: 30 ft
