name: winter
tables:
  encounters:
    roll: d2
    type: text
    rows:
      1: nothing
      2: {2d4} wolves
