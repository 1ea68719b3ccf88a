name: ours
tables:
  woe:
    columns:
      oil: {type: l, state: yes, rate: -1 l/h}
    rows:
      lamp: {oil: 1}
