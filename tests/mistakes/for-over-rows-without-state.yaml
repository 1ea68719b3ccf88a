name: ours
state:
  pack: list of gear
tables:
  gear:
    columns:
      hours: {type: h}
    rows:
      torch: {hours: 1}
triggers:
  burn_out:
    for: item in pack
    after: item.hours
    do: pack -= item
# mend: {type: h} => {type: h, <2>}
