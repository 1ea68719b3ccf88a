name: winter
show: hp, speed
rules:
  hp: 10
  speed: 30 ft
