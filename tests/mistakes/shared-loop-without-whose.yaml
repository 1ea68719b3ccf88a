name: winter
state:
  cold: integer
triggers:
  gust:
    shared: yes
    every: 1 h
    do:
      - for: pony in party
        do: cold += 1
