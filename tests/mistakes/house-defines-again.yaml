name: winter
extends: ./sound/camp.yaml
rules:
  speed: 25 ft
# mend: rules: => <1>:
# mend: rules: => <2>\nrules:
