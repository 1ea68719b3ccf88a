name: winter
tables:
  weather:
    roll: 2d6
    type: text
    rows:
      2-6: clear
      7-11: snow
