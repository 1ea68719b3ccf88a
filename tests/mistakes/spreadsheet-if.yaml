name: winter
inputs:
  wet: flag
rules:
  penalty: IF(wet, 2, 0)
