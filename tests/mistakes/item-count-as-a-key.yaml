name: ours
extends: ./sound/pack.yaml
change:
  pack.start: [{arrow: 20}]
# mend: {arrow: 20} => <1>
