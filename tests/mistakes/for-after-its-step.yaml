name: winter
state:
  cold: integer
actions:
  a:
    do:
      - one.cold += 1 for one in party
# mend: one.cold += 1 for one in party => <1>\n        <2>
