name: winter
tables:
  t: {columns: {owner: character}, rows: {a: {owner: nobody}}}
