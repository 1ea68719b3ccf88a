name: winter
state:
  cold: integer
triggers:
  gust:
    shared: yes
    every: 1 h
    do: cold += 1
# mend: do: cold += 1 => do:\n      - <1>\n        <2>
