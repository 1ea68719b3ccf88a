name: heroes
rules:
  ability: 4d6l
