"""A whole campaign in one file. docs/export.md describes the format, which is public."""

from campaign.history.archive.format import MOST_BYTES
from campaign.history.archive.loading import inspect, load
from campaign.history.archive.writing import export_for, export_for_owner, file_name

__all__ = [
    "MOST_BYTES",
    "export_for",
    "export_for_owner",
    "file_name",
    "inspect",
    "load",
]
