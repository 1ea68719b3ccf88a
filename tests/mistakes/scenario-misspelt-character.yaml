rules: ./sound/camp.yaml
party:
  Ada: {race: elf}
steps:
  - do: rest
    who: Adda
