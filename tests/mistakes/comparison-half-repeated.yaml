name: winter
inputs:
  level: integer
rules:
  middling: level > 3 and < 8
