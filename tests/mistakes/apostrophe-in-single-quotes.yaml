name: winter
text: 'Warning: it's cold'
# mend: it's => it<2>s
