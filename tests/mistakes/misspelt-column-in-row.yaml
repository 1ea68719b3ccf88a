name: winter
tables:
  gear:
    columns: {weight: lb}
    rows:
      rope: {wieght: 10}
