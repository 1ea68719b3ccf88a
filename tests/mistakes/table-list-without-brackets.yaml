name: ours
tables:
  woe:
    type: text
    rows: rain, mud
