name: winter
actions:
  rest:
    do: say You feel better
# mend: say You feel better => <1>
