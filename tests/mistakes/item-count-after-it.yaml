name: ours
extends: ./sound/pack.yaml
change:
  pack.start: [arrow x 20]
