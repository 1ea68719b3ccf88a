name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: hits = count(faces(6d6) >= 5)
# mend: count(faces(6d6) >= 5) => <1:faces(6d6)>
