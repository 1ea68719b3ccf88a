name: winter
extends: ./sound/camp.yaml
rules:
  speed: 25 ft
