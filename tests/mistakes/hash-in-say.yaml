name: winter
actions:
  report:
    do: say "Watch #2 begins"
