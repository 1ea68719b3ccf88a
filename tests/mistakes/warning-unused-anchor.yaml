name: winter
text: &cold and wet
