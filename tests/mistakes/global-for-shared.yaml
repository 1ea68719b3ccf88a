name: winter
state:
  barrel: {type: l, global: yes}
