name: winter
rules:
  attack: d20 with advantage
# mend: d20 with advantage => <1>
# mend: d20 with advantage => <2>
# mend: d20 with advantage => <3>
