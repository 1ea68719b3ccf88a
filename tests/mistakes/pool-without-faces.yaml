name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do:
      for: f in 6d6
      do: hits += f
