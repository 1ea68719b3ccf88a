name: winter
extends: ./sound/camp.yaml
change:
  races.rows.orc: {coldest: 0 °C}
