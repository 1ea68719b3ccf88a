name: road
tables:
  met:
    roll: d2
    type: text
    rows:
      1: "@UUID[x]{Fire Giant}"
      2: nobody
# mend: {Fire Giant} => <1>
