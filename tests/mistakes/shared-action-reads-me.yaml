name: winter
state:
  leader: {type: character, shared: yes}
actions:
  lead: {shared: yes, do: leader = me}
