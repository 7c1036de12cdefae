"""What the figures of several notebooks have in common. It never imports a notebook's module."""
