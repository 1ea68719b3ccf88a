name: swamp
tables:
  met:
    roll: d2
    type: text
    rows:
      1: [[/r 1d4]] toads
      2: a heron
