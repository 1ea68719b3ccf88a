name: ours
extends: ./sound/pack.yaml
change:
  pack.start: [{name: torch, lit: yes}]
# mend: {name: => {<1>:
