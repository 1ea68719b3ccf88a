name: winter
extends: ./sound/camps.yaml
