name: winter
state:
  woke: {type: h, start: now}
