name: ours
extends: ./sound/pack.yaml
effects:
  lit:
    for: item in pack
    when: count(pack) > 0
