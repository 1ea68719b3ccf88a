name: winter
inputs:
  race: races
tables:
  races:
    columns: {coldest: °C}
    rows:
      elf: {coldest: 5}
rules:
  limit: race.coldst
