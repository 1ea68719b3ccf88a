name: winter
rules:
<<<<<<< HEAD
  dc: 12
=======
  dc: 15
>>>>>>> harder
