name: winter
inputs:
  temperature: °C
rules:
  freezing: temperature < 32°
