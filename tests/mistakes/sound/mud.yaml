name: mud
extends: ./camp.yaml
effects:
  mired:
    lasts: 1 min
    set: {speed: 5 ft}
