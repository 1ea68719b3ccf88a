name: winter
rules:
  attack: d20 with advantage
