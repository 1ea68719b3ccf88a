name: road
tables:
  met:
    roll: d6
    type: text
    rows:
      1-6: a pedlar
      7-12: a patrol
