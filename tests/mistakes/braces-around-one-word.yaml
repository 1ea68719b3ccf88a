name: road
tables:
  met:
    roll: d2
    type: text
    rows:
      1: "@UUID[x]{Goblin}"
      2: nobody
# mend: {Goblin} => <1>
