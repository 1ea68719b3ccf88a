name: ours
tables:
  woe: {roll: d6, type: text, rows: {2-5: mud, 1, 6: rain}}
