name: winter
state:
  cold: integer
rules: {felt: 1}
inputs: {friend: character}
effects:
  e: {add: {friend.felt: 1}}
