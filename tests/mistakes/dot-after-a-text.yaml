name: winter
state:
  cold: integer
inputs: {friend: text}
rules:
  result: friend.cold
