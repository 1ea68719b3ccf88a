name: winter
rules:
  best: max(1,2)
