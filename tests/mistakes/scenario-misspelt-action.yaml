rules: ./sound/camp.yaml
steps:
  - do: rests
