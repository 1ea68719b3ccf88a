rules: ./sound/camp.yaml
steps:
  - set: temperature = -5 °C
# mend: temperature = -5 °C => {temperature: -5 °C}
