name: inn
tables:
  finds:
    roll: d2
    type: text
    rows:
      1: a key to room #3 of the inn
      2: a spoon
# mend: a key to room #3 of the inn => 'a key to room #3 of the inn'
# mend: #3 => # 3
