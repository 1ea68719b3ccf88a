name: winter
state:
  cold: integer
inputs: {friend: character}
rules:
  result: if friend then 1 else 0
