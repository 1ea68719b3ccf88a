name: ours
tables:
  woe:
    columns:
      most: integer
      wear: {type: integer, state: yes, max: mots}
    rows:
      lamp: {most: 3, wear: 0}
