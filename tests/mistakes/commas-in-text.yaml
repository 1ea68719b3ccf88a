name: winter
rules:
  chill: {text: Cold, wet, and miserable, is: 2}
