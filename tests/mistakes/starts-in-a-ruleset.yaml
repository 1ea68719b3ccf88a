name: winter
starts: 6:00
state:
  cold: integer
