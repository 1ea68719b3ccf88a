name: ours
extends: ./sound/pack.yaml
show:
  - pack[torch].lit
