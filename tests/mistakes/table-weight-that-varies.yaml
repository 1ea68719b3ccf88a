name: ours
extends: ./sound/pack.yaml
change:
  sky.weights.rain: level
