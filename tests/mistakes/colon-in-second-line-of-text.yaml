name: winter
text: The lake is frozen over.
  A warning: the ice is thin.
