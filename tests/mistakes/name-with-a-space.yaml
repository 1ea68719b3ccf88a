name: winter
inputs:
  hit points: integer
rules:
  bloodied: hit points < 5
# mend: hit points => <1>
