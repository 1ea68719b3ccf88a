name: ours
tables:
  woe:
    type: text
    rows: [rain, '{another} and mud']
rules:
  another: woe()
