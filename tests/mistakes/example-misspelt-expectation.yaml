name: winter
rules:
  speed: 30 ft
examples:
  a plain walk:
    expect: {sped: 30 ft}
