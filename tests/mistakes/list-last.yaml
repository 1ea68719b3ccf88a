name: ours
extends: ./sound/pack.yaml
show:
  - last(pack)
