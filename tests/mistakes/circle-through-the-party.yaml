name: winter
show: warmth
rules:
  warmth: sum(one.warmth for one in others)
