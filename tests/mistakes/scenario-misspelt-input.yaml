rules: ./sound/camp.yaml
steps:
  - set: {temprature: -5 °C}
