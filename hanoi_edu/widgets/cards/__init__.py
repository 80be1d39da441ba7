"""Exercise cards, and the scorecard that sums them up."""
