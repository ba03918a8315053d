"""One record per metric, and what a metric's name says about it."""
