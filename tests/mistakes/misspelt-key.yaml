name: winter
inputs:
  endurance: {type: integer, defualt: 5}
