name: winter
tables:
  weather:
    roll: d6
    type: text
    rows:
      1-3: clear
      3-6: snow
