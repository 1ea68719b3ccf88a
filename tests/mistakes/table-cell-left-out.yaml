name: winter
tables:
  gear:
    columns: {weight: lb, cost: integer}
    rows:
      rope: {weight: 10}
