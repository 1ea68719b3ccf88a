name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: reset burn_out
