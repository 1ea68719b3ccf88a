name: hunger
state: {water: gal}
examples:
  a spring:
    steps:
      - set: {water: water + 2 gallons}
