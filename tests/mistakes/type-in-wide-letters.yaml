name: winter
state:
  chill: ｉｎｔｅｇｅｒ
