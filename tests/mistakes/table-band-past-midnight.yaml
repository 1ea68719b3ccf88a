name: winter
rules: {r: t(time_of_day)}
tables:
  t:
    key: h
    type: integer
    rows:
      6:00-20:00: 1
      20:00-6:00: 2
