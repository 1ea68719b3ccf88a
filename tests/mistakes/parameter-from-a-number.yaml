name: ours
extends: ./sound/pack.yaml
actions:
  rest:
    given:
      hours: {type: integer, from: 1}
    do: hits += hours
# mend: from: => <1>:
