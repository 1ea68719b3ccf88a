name: winter
extends: ./sound/camp.yaml
change:
  races.elf.coldest: 0 °C
# mend: races.elf => <1>
