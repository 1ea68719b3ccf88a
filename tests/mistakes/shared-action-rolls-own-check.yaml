name: winter
state:
  cold: integer
checks:
  endure: {roll: d6, outcomes: {pass: roll > cold, fail: otherwise}}
actions:
  gust: {shared: yes, check: endure, then: {fail: say "Brr"}}
