name: ours
extends: ./sound/pack.yaml
show:
  - round((level * 1 ft) ^ 0.5)
