name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: pack -= pick(x for x in pack if x.lit)
