name: ours
extends: ./sound/pack.yaml
examples:
  laden:
    given: {pack: [2 torches]}
    expect: {hits: 0}
