name: delve
state:
  torch: [d8, d6, d4]
rules:
  is_dim: torch is d6
