name: winter
show: warmth
rules:
  warmth: 1
effects:
  huddle:
    when: any(one.warmth > 3 for one in others)
    add: {warmth: 1}
# mend: one.warmth => base(one.warmth)
