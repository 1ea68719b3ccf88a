name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do:
      for: n from 1 to 6
      do: hits += n
