name: winter
inputs:
  level: integer
rules:
  veteran: level is greater than 5
