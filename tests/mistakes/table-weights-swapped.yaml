name: ours
tables:
  woe:
    type: text
    weights:
      5: rain
