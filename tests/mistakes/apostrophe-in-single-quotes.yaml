name: winter
text: 'Warning: it's cold'
