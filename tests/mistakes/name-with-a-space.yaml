name: winter
inputs:
  hit points: integer
rules:
  bloodied: hit points < 5
