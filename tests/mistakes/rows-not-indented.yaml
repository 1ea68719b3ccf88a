name: winter
tables:
  gear:
    columns: {weight: lb}
    rows:
    rope: {weight: 10}
    torch: {weight: 1}
