rules: ./sound/camp.yaml
steps:
  - set: {speed: 20 ft}
