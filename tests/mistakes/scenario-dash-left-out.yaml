rules: ./sound/camp.yaml
steps:
  - set: {temperature: -5 °C}
    pass: 1 h
