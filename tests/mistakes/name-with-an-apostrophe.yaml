name: winter
rules:
  giant's strength: 19
