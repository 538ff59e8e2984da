"""Ways to get pairs: one observation with a rule and one without."""
