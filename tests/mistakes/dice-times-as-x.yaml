name: hoard
rules:
  gold: 1d6x10
