name: ours
extends: ./sound/pack.yaml
show:
  - level ^ 0.5
# mend: level ^ 0.5 => <1>
