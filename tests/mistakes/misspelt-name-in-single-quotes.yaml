name: winter
state:
  hp: integer
actions:
  rest:
    do: 'say "It''s dawn: you''re at {hpp} hp"'
