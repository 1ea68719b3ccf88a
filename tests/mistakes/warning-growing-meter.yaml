name: chill
inputs:
  air: {type: °C, default: 5}
state:
  body:
    type: °C
    start: 37
    rate: (air - body) / 4 h
# mend:     rate: (air - body) / 4 h => triggers:\n  cooling: <2>
