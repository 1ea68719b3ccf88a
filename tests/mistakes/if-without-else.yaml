name: winter
inputs:
  wet: flag
rules:
  penalty: if wet then -2
