name: winter
state:
  asleep: flag
effects:
  alert:
    when: !asleep
