name: mild
extends: foe/exposure
change:
  cold_interval: 0 min
# mend: 0 min => <1>
# mend: cold_interval: 0 min => cold_interval: 0 min\n  cold_roll.<2>
