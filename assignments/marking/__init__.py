"""Preprocessors and plugins that nbgrader_config.py gives to nbgrader, in the order of their use.

collect    each student's latest notebook, from files and zips
attempt    why a submission could not be graded, and whether it changed since it was marked
pieces     which of the set's cells each part of a notebook is
restore    the set's cells, put back round the student's work
runs       one run for the marks, and one without secrets for the feedback
clock      the limit on a cell
standing   a student's mark, or why there is none
feedback   the page that shows it
export     the CSV that lists it
course     the folders and notes that these share
"""
