name: winter
checks:
  save:
    roll: d20
    outcomes:
      success: roll >= 10
      failure: roll < 10
# mend: failure: roll < 10 => <1>
