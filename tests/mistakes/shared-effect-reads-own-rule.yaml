name: winter
state:
  cold: integer
rules:
  shivering: cold > 2
effects:
  gloom:
    shared: yes
    when: shivering
# mend: when: shivering => when: <2>
