name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: hits = pick(1, 2, 5)
