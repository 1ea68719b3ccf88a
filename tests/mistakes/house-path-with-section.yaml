name: winter
extends: ./sound/camp.yaml
change:
  triggers.cold_roll.every: 20 min
