name: winter
state:
  cold: integer
checks:
  endure: {roll: d6, outcomes: {pass: roll > cold, fail: otherwise}}
actions:
  gust:
    shared: yes
    do:
      - for: one in party
        do:
          - check: one.endure
            then: {fail: one.cold += 1}
