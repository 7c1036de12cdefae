"""The parts of the static site that tools/build_site.py builds from the notebooks."""


class SiteError(Exception):
    """The site cannot be built. The output folder is as it was."""
