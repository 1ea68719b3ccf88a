name: winter
inputs:
  friend: {type: character, default: Ada}
