name: ours
extends: ./sound/pack.yaml
actions:
  light:
    given:
      item: pack
    do: item.lit = yes
