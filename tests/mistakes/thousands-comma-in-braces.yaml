name: winter
inputs:
  altitude: {type: ft, default: 1,000}
