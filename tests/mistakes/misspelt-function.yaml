name: winter
inputs:
  level: integer
rules:
  bonus: rounddown(level / 2)
