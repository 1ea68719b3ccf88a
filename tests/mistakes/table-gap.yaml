name: winter
tables:
  wind_chill:
    key: mph
    type: integer
    rows:
      0-10: 0
      11-20: -3
