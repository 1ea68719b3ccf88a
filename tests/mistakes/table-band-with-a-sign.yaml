name: winter
tables:
  wind_chill:
    key: mph
    type: integer
    rows:
      <10: 0
      from 10: -3
