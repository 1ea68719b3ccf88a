rules: ./sound/camp.yaml
steps:
  - set: {temperature: 20}
