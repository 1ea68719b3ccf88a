name: delve
state:
  depth: integer
actions:
  descend:
    do:
      - depth += 1
      - descend()
