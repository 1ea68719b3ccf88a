name: winter
effects:
  blessed: {lasts: 1 h}
actions:
  a: {shared: yes, do: blessed = yes}
# mend: do: blessed = yes => do: {<1>, <2>}
