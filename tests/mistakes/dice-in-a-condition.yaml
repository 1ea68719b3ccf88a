name: winter
triggers:
  ambush:
    when: d6 == 1
    do: say "Ambush"
