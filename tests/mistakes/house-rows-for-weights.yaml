name: ours
extends: ./sound/pack.yaml
change:
  sky.rows.rain: 3
