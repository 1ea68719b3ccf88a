name: winter
state:
  cold: integer
  barrel: {type: l, shared: yes}
  pal: character
actions:
  fill: {shared: yes, do: barrel += 1 l}
  warm: {given: {patient: character}, do: patient.cold -= 1}
examples:
  e:
    steps: {expect: {cold: 0}, who: GM}
# mend: {cold: 0} => {<1>: 0}
