name: winter
inputs:
  stance: standing, sitting, prone
