name: winter
checks:
  save:
    roll: d20
    outcomes:
      failure: < 10
      success: otherwise
