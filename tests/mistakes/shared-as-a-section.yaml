name: winter
shared:
  barrel: l
