rules: ./sound/camp.yaml
steps:
  - do: rest
  refused: yes
