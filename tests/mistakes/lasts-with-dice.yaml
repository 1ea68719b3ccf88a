name: hunger
effects:
  sick: {lasts: 1d4 hours}
