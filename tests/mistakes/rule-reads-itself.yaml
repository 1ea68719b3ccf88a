name: winter
rules:
  speed: speed - 10 ft
# mend: rules:\n  speed: speed => extends: ./sound/camp.yaml\n<1>:\n  speed: <2>
