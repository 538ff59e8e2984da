"""What evolve proposes and writes."""
