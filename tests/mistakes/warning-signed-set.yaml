name: hunger
state: {water: gal}
examples:
  a spring:
    steps:
      - set: {water: +2 gallons}
