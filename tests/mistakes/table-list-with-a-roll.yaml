name: ours
tables:
  woe:
    roll: d2
    type: text
    rows: [rain, mud]
# mend:     roll: d2\n => 
