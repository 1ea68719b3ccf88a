name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: pack[1].burns_for -= 1 min
