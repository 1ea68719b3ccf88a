name: mild
extends: foe/exposure
change:
  cold_interval: 20
# mend: 20 => <1>
