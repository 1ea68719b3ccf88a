name: winter
rules:
  chill: {is: 2, text: Cold, wet}
