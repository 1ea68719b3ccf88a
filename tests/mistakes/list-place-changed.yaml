name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: pack[1] = torch
