name: winter
extends: ./sound/camp.yaml
add:
  races.rows.elf: {coldest: 0 °C}
