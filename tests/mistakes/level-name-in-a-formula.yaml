name: hunger
tracks:
  hunger:
    levels: {1: {name: Peckish}, 2: {name: Starving}}
rules:
  weak: hunger is Starving
