"""What an import mended or left out, for the master to read."""

from collections.abc import Callable
from enum import Enum

from campaign.rules.errors import RuleError, gettext_noop

_NAMED_IN_A_REFUSAL = 5


class Repair(Enum):
    LAYER = gettext_noop("Layers left out, since they cover the same land (%(count)s): %(names)s.")
    DAMAGED = gettext_noop("Left out, with damaged coordinates (%(count)s): %(names)s.")
    TANGLED = gettext_noop("Left out, with too tangled an outline (%(count)s): %(names)s.")
    NO_AREA = gettext_noop("Left out, with no area or only a sliver (%(count)s): %(names)s.")
    SPECK = gettext_noop("Left out, nameless and too small to see (%(count)s): %(names)s.")
    COVERED = gettext_noop("Left out, covered by other shapes (%(count)s): %(names)s.")
    DUPLICATE = gettext_noop("Merged with a copy of the same shape (%(count)s): %(names)s.")
    MENDED = gettext_noop("Faulty outlines repaired (%(count)s): %(names)s.")
    ENLARGED = gettext_noop("Enlarged, to be seen (%(count)s): %(names)s.")
    RENAMED = gettext_noop("Numbered, since a larger one has the name (%(count)s): %(names)s.")


class Repairs:
    def __init__(self) -> None:
        self.names: dict[Repair, list[str]] = {}

    def add(self, repair: Repair, name: str) -> None:
        self.names.setdefault(repair, []).append(name)

    def lines(self, translate: Callable[[str], str] = str) -> list[str]:
        """A sentence for each kind of repair, the gravest first."""
        return [self._told(kind).render(translate) for kind in Repair if kind in self.names]

    def nothing_left(self) -> RuleError:
        gravest = next(kind for kind in Repair if kind in self.names and kind is not Repair.LAYER)
        return RuleError(
            gettext_noop("No shape is left to make a province from. %(reason)s"),
            reason=self._told(gravest, _NAMED_IN_A_REFUSAL),
        )

    def _told(self, kind: Repair, most: int | None = None) -> RuleError:
        names = self.names[kind]
        return RuleError(kind.value, count=len(names), names=", ".join(names[:most]))
