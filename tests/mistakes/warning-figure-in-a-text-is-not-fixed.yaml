name: bog
text: A traveller sinks by {depth}.
inputs:
  weight: {type: integer, default: 1}
rules:
  depth: weight * 1 ft
