name: winter
tables:
  gear:
    columns: {weight: lb, cost: integer}
    rows:
      rope: [10, 1]
