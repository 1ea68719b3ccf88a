name: ours
tables:
  woe:
    roll: d6
    type: text
    rows:
      1 or 6: rain
      2-5: mud
