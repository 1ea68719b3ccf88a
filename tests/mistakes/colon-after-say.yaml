name: winter
actions:
  rest:
    do:
      - say: You rest
# mend: say: You rest => <1>
