"""The `cs229nb` command, and the JupyterLab that it starts."""
