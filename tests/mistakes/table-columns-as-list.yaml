name: winter
tables:
  gear:
    columns: [weight, cost]
    rows:
      rope: {weight: 10, cost: 1}
