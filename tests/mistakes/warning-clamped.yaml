name: heist
rules:
  pool:
    given:
      size: {type: integer, min: 1, max: 5}
    is: (size)d6cs>=5
  all_in: pool(10)
