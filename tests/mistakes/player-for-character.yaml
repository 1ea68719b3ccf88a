name: winter
inputs:
  friend: player
