name: winter
rules:
  cold_modifier: -10
  target: 50 + cold-modifier
