name: winter
rules:
  best: max(1,2)
# mend: 1,2 => <2>
