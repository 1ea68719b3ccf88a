name: hunger
checks:
  save:
    roll: d20
    target: DC 15
    outcomes: {success: roll >= target, failure: otherwise}
