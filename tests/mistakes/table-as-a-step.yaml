name: hunger
tables:
  finds: {roll: d2, type: text, rows: {1: nuts, 2: roots}}
actions:
  forage: {do: finds()}
# mend: finds() => <1:>
