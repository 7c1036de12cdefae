"""The algorithms, data, live figures and exercises behind the CS229 notebooks."""
