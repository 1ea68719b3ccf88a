name: winter
triggers:
  dawn:
    every: 24 h
  do: say "Dawn"
