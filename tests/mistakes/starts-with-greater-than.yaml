name: winter
checks:
  save:
    roll: d20
    outcomes:
      success: > 10
      failure: otherwise
# mend: > 10 => <1>
