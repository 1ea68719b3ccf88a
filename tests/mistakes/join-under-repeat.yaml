name: hunger
examples:
  a week:
    steps:
      - repeat: 7
        steps:
          - join: {Odo: {}}
