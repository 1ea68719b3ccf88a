name: road
tables:
  met:
    roll: d100
    type: text
    rows:
      00-49: a pedlar
      50-00: a patrol
