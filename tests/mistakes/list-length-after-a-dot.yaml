name: ours
extends: ./sound/pack.yaml
show:
  - pack.length
