name: winter
inputs:
  strength: {type: integer, default: 3d6}
