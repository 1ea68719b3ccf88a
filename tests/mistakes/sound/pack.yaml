name: pack
inputs:
  level: {type: integer, default: 3}
state:
  pack: list of gear
  hits: integer
tables:
  gear:
    columns:
      burns_for: min
      lit: {type: flag, default: no, state: yes}
      wear: {type: integer, default: 0, state: yes}
    rows:
      torch: {burns_for: 60}
      arrow: {burns_for: 0}
  sky:
    type: text
    weights: {clear: 5, rain: 2}
triggers:
  burn_out:
    for: item in pack
    after: item.burns_for
    while: item.lit
    do: pack -= item
