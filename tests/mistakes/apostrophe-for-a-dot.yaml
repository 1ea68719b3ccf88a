name: winter
state:
  cold: integer
inputs: {friend: character}
rules:
  result: friend's cold
