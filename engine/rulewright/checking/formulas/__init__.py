"""Types formulas and steps, and reduces them to the model's nodes."""
