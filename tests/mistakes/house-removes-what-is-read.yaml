name: winter
extends: ./sound/camp.yaml
remove: [is_cold]
