name: ours
tables:
  woe:
    type: text
    rows: ['{woe()} and mud']
