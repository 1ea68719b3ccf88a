name: hunger
inputs: {speed: ft}
effects:
  slow: {multiply: {speed: half}}
