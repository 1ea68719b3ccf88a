name: winter
rules:
  chill: {is: 2, text: A warning: thin ice}
