name: ours
extends: ./sound/pack.yaml
show:
  - sqrt(level)
