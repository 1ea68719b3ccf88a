name: winter
state:
  cold: integer
actions:
  a:
    do:
      - for one in party: one.cold += 1
# mend: for one in party: => <1>\n        <2>
