name: hunger
rules:
  need: 1 gallon + 50%
