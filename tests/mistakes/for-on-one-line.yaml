name: winter
state:
  cold: integer
actions:
  a:
    do:
      - for one in party do one.cold += 1
# mend: for one in party do one.cold += 1 => <1>\n        <2>
