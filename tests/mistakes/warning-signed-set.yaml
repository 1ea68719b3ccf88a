name: hunger
state: {water: gal}
examples:
  a spring:
    steps:
      - set: {water: +2 gallons}
# mend: water: +2 => <1>: 2
