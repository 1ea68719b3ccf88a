name: ours
extends: ./sound/pack.yaml
show:
  - pack(1)
