name: ours
tables:
  woe:
    roll: d6
    columns:
      seen: {type: flag, state: yes}
    rows:
      1-6: {seen: no}
# mend: , state: yes => 
