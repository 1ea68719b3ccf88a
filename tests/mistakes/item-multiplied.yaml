name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: pack += 20 * arrow
