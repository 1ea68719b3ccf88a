name: winter
state:
  asleep: flag
effects:
  alert:
    when: !asleep
# mend: !asleep => <1> asleep
