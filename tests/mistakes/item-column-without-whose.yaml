name: ours
extends: ./sound/pack.yaml
triggers:
  fray:
    for: item in pack
    every: 1 day
    do: wear += 1
