name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: hits = 3d10e >= 9
