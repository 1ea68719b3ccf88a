name: winter
state:
  cold: integer
rules:
  result: Ada.cold
