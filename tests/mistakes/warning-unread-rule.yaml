name: winter
extends: ./sound/camp.yaml
rules:
  speeed: 25 ft
