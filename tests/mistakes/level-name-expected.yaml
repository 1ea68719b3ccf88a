name: hunger
tracks:
  thirst:
    levels: {1: {name: Dry}}
examples:
  dry: {expect: {thirst: Dry}}
