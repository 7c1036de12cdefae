"""Measurements, one command each. docs/performance.md has the figures and the method."""
