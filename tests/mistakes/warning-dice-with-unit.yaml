name: heroes
rules:
  ability: 4d6l
# mend: 4d6l => <1>
# mend: 4d6l => <2>
# mend: 4d6l => <3>
