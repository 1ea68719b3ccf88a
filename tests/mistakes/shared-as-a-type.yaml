name: winter
state:
  barrel: shared l
