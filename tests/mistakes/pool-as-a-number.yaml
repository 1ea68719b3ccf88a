name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: hits = faces(2d6)
# mend: faces(2d6) => <1:faces(2d6)>
