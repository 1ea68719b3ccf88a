name: winter
rules:
  speed: 30 ft // on foot
