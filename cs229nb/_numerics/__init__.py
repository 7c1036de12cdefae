"""Guards against rounding and extreme cases. None of them changes what a formula means.

You can understand every algorithm of the course without reading this folder.
"""
