name: winter
rules:
  speed = 30 ft
# mend: speed = 30 ft => speed: 30 ft
