name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: pack.remove(torch)
