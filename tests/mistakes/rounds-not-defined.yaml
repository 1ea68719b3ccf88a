name: winter
effects:
  blessed:
    lasts: 10 rounds
