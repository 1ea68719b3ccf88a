name: winter
triggers:
  shiver:
    every: 1:30
    do: say "Brr"
