name: mild
extends: foe/exposure
change:
  cold_interval: 0 min
