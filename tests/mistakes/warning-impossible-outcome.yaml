name: winter
checks:
  attack:
    roll: d20
    outcomes:
      hit: roll >= 10
      critical: roll == 20
      miss: otherwise
