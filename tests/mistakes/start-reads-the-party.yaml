name: winter
state:
  barrel: {type: l, shared: yes, start: count(party) * 2 l}
