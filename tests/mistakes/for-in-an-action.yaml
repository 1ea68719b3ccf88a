name: ours
extends: ./sound/pack.yaml
actions:
  douse:
    for: item in pack
    do: item.lit = no
