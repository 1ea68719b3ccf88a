name: winter
triggers:
  shiver:
    at: 6:30 pm
    do: say "Brr"
