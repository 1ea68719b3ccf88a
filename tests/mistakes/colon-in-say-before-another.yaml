name: winter
state:
  n: integer
actions:
  report:
    do:
      - say "Roll: {n} of 20"
      - say "Done"
