name: winter
state:
  hp: integer
checks:
  save:
    roll: d20
    outcomes: {success: roll >= 10, failure: otherwise}
actions:
  leap:
    check: save()
    then:
      fail: hp -= 1
