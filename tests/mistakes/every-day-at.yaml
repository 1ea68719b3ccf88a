name: winter
state:
  cold: integer
triggers:
  dawn:
    every: day at 6:00
    do: cold = 0
# mend: every: day at 6:00 => <2>
