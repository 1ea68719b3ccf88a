name: winter
extends: ./sound/camp.yaml
change:
  speed: speed * 2
# mend: speed * 2 => <2> * 2
