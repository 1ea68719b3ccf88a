name: ours
extends: ./sound/pack.yaml
show:
  - burn_out.count
