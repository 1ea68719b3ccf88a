name: winter
state:
  cold: integer
rules:
  result: me is Ada
# mend: me is Ada => any(<1> for one in party)
