name: winter
state:
  cold: integer
rules:
  pace: 3
effects:
  slow: {when: cold > 1, add: {pace: -1}}
triggers:
  march: {shared: yes, when: pace > 1, do: say "On"}
# mend: when: pace => when: <2>
