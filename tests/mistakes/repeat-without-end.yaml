name: hunger
examples:
  ever:
    steps:
      - repeat: 9000
        steps:
          - {repeat: 9000, steps: [{pass: 1 s}]}
