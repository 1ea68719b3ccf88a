name: ours
extends: ./sound/pack.yaml
show:
  - level in 1-6
# mend: level in 1-6 => <1>
