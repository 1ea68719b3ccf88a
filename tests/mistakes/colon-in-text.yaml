name: winter
text: Warning: thin ice
