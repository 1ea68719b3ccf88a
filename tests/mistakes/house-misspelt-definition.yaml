name: winter
extends: ./sound/camp.yaml
change:
  cold_rol.every: 20 min
