name: winter
state:
  cold: integer
rules:
  result: time_of_day >= 20:00 and time_of_day < 6:00
# mend: time_of_day >= 20:00 and time_of_day < 6:00 => <1>
