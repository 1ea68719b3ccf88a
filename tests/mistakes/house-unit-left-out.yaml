name: winter
extends: ./sound/camp.yaml
change:
  races.rows.elf.coldest: 40
