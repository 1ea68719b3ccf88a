name: winter
rules:
  high: 8,000 ft
