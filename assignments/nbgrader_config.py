"""The problem sets, as an nbgrader course. docs/problem-sets.md gives the commands."""

import os
import sys
import warnings

sys.path.append(os.path.dirname(os.path.abspath(__file__)))  # for marking/, from any folder
# nbgrader causes these for every student, and they would bury the warnings that matter.
warnings.filterwarnings("ignore", "Object of type .* not in session")

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "cs229"

c.ClearSolutions.code_stub = {"python": "raise NotImplementedError"}
c.ClearSolutions.text_stub = "*Double-click here, and write your answer in place of this line.*"

# A rubric is part of its question, a read-only cell, so the marker sees it above each answer.
c.ClearMarkScheme.enforce_metadata = False

c.ZipCollectApp.extractor_plugin = "marking.collect.LatestNotebooks"
c.FileNameCollectorPlugin.named_regexp = r".*[/\\](?P<student_id>.+)_(?P<file_id>[^_]+)$"

c.Autograde.exporter_class = "marking.attempt.NoteFailures"
c.Autograde.sanitize_preprocessors = [
    "marking.restore.Restore",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.Autograde.autograde_preprocessors = [
    "marking.runs.RunTwice",
    "marking.attempt.ForgetOldMarks",
    "nbgrader.preprocessors.SaveAutoGrades",
    "nbgrader.preprocessors.AssignLatePenalties",
]
c.Execute.extra_arguments = [
    "--InteractiveShell.xmode=Minimal",
    "--IPKernelApp.exec_lines=from sys import exit, exit as quit",  # It ends only its own cell.
]

c.GenerateFeedback.force = True
c.GenerateFeedback.preprocessors = [
    "marking.feedback.ForStudent",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]

c.ExportApp.plugin_class = "marking.export.MarksAndReasons"
