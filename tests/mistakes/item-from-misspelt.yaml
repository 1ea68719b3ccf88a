name: ours
extends: ./sound/pack.yaml
actions:
  light:
    given:
      item: {type: gear, from: pak}
    do: item.lit = yes
