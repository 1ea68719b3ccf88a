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
    given: {time_of_day: 6:00}
    expect: {cold: 0}
