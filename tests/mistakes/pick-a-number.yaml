name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: hits = pick(3)
# mend: pick(3) => <1>
