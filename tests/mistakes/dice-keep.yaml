name: winter
rules:
  score: 4d6k3
