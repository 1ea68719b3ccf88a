name: winter
actions:
  report:
    do:
      - say "Warning: thin ice"
