name: winter
rules:
  speed:
    description: How far you walk in a round.
    is: 30 ft
