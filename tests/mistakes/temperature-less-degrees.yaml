name: winter
inputs:
  temperature: °C
rules:
  felt: temperature - 5 °C
