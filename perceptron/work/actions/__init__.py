"""All that a visitor can do, by page."""

from . import comparing, data, lessons, network, practising, predicting, settings, sharing, table, undoing

__all__ = [
    "comparing",
    "data",
    "lessons",
    "network",
    "practising",
    "predicting",
    "settings",
    "sharing",
    "table",
    "undoing",
]
