name: ruins
rules:
  room: d66
