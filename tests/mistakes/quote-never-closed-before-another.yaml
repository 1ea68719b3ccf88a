name: winter
title: "Harsh winter
text: "Colder than usual."
