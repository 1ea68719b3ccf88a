name: ours
extends: ./sound/pack.yaml
show:
  - sum(n for n in (1 to level))
