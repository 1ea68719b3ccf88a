name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: hits = max(faces(level))
# mend: (level) => (<1>)
