"""The last few orders saved on a sheet, by which an open page catches up a row at a time.

Each process remembers only the saves that it made. Any gap in the run sends the whole sheet.
"""

from django.core.cache import caches

# Long enough for each open page, even one at rest, to have polled once.
KEPT_SECONDS = 16
MOST_SAVES = 6


def note_order(side_id: int, army: str, follows: str, revision: str) -> None:
    """Note a save that changed one army's order and nothing else."""
    if follows != revision:
        run = [*_run_up_to(side_id, follows), (follows, army)][-MOST_SAVES:]
        caches["template_fragments"].set(_key(side_id, revision), run, KEPT_SECONDS)


def armies_to_redraw(side_id: int, shown: str, revision: str) -> list[str]:
    """The rows that bring a page from `shown` to `revision`, or none if rows cannot.

    They are the same for every page within the run, so that teammates can share one drawing.
    """
    run = _run_up_to(side_id, revision)
    return sorted({army for _follows, army in run}) if shown in dict(run) else []


def _run_up_to(side_id: int, revision: str) -> list[tuple[str, str]]:
    return list(caches["template_fragments"].get(_key(side_id, revision), []))


def _key(side_id: int, revision: str) -> str:
    return f"recent_orders.{side_id}.{revision}"
