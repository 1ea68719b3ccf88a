name: haste
extends: ./camp.yaml
effects:
  hasted:
    lasts: 1 min
    set: {speed: 60 ft}
