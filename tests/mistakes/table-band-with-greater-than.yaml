name: winter
tables:
  wind_chill:
    key: mph
    type: integer
    rows:
      up to 10: 0
      >10: -3
# mend: >10 => <1>
