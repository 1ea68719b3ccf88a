name: ours
tables:
  woe:
    type: text
    rows: [rain, '{boon()}']
  boon:
    type: text
    rows: [sun, '{woe()}']
