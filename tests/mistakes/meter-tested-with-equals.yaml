name: winter
state:
  slept: {type: h, rate: 1}
triggers:
  wake: {when: slept == 8 h, do: say "Awake"}
