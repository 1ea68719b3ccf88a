name: winter
inputs:
  wind: mph
tables:
  wind_chill: {key: mph, type: integer, rows: {below 10: 0, from 10: -3}}
rules:
  penalty: wind_chill[wind]
