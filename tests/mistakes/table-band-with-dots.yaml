name: ours
tables:
  woe:
    roll: d6
    type: text
    rows:
      1..5: rain
      6: mud
