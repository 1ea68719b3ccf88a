name: ours
extends: ./sound/pack.yaml
show:
  - count(x in pack if x.lit)
