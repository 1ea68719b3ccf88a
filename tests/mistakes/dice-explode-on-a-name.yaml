name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: hits = d10e>=level
# mend: d10e>=level => <2>
