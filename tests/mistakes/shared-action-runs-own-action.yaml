name: winter
state:
  cold: integer
actions:
  shiver: {do: cold += 1}
  gust: {shared: yes, do: shiver()}
# mend: do: shiver() => do: {<1>, <2>}
