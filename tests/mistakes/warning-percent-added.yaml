name: winter
inputs:
  price: number
rules:
  taxed: price + 10%
