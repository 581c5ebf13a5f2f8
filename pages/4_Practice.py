"""The Practice page."""

from perceptron.ui import practice, shell

with shell.page("Practice") as work:
    practice.body(work)
