name: hunger
rules:
  need: 1 gallon per day
