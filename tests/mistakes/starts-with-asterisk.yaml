name: winter
text: *Very* cold weather.
