name: winter
extends: ./sound/camp.yaml
tables:
  race_s:
    columns: {coldest: °C}
    rows:
      orc: {coldest: 0}
