name: winter
tables:
  gear:
    columns: {weight: lb}
    rows:
      chalk: {weight: —}
