name: winter
rules:
  speed: previous * 2
