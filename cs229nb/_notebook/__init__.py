"""Read notebooks without running them: their cells, names and tasks, and a course's order."""
