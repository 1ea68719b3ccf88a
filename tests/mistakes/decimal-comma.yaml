name: winter
rules:
  ration: 0,5 lb
