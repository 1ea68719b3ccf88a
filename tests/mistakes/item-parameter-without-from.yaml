name: ours
extends: ./sound/pack.yaml
actions:
  light:
    given:
      item: {type: gear}
    do: item.lit = yes
# mend: {type: gear} => {type: gear, <1>}
