name: winter
tracks:
  chill:
    levels:
      1: {name: Numb}
      3: {name: Frozen}
