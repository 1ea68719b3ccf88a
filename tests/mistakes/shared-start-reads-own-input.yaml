name: winter
inputs:
  size: {type: l, default: 2}
state:
  barrel: {type: l, shared: yes, start: size}
