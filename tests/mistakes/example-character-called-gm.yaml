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
    party: {Ada: {}, GM: {}}
    expect: {cold: 0}
