name: winter
speed: 30 ft
