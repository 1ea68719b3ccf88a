name: winter
state:
  cold: integer
rules:
  felt: 3
effects:
  snow: {shared: yes, add: {felt: cold}}
# mend: felt: cold => felt: <1>
