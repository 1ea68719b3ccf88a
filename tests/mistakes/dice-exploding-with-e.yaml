name: hoard
rules:
  damage: 3d6e6
