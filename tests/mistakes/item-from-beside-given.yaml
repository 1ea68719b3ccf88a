name: ours
extends: ./sound/pack.yaml
actions:
  light:
    given: {item: gear}
    from: pack
    do: item.lit = yes
