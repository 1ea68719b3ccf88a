name: winter
inputs:
  wet: flag
rules:
  penalty: IF(wet, 2, 0)
# mend: IF(wet, 2, 0) => if wet then 2 else 0
