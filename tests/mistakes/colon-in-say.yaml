name: winter
state:
  n: integer
actions:
  report:
    do:
      - say "Roll: {n}"
