name: hunger
state: {n: integer}
checks:
  save: {roll: d20, outcomes: {success: roll > 9, failure: otherwise}}
actions:
  go: {do: if save fails then n += 1}
# mend: if save fails then n += 1 => {check: save(), then: {failure: n += 1}}
