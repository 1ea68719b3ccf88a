name: winter
rules:
  freezing: 0 °C
