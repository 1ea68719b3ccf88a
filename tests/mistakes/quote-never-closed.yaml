name: winter
title: "Harsh winter
rules:
  speed: 30 ft
