name: winter
extends: ./sound/camp.yaml
change:
  speed: speed * 2
