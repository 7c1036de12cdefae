"""A set of slips and right answers, and the script that scores the checker on it."""
