name: winter
rules:
  damage: 2 d6
