name: winter
state:
  cold: integer
triggers:
  gust:
    shared: yes
    when: cold > 3
    do: say "Brr"
# mend: when: cold => when: <1>
