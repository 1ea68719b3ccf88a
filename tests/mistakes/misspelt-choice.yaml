name: winter
inputs:
  stance: {type: [standing, sitting, prone], default: standng}
