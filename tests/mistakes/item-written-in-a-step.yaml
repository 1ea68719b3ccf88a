name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: 'pack += {is: torch, lit: yes}'
