name: winter
extends: ./sound/camp.yaml
change:
  cold_roll.evry: 20 min
