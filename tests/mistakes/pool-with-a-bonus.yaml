name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: hits = max(faces(2d6 + 1))
# mend: faces(2d6 + 1) => <1>
