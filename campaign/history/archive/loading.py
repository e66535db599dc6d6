"""Start a campaign from an export, or from a scenario. A failure leaves nothing behind."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import IO, Any

from django.apps import apps
from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from campaign.battles.actions import recording
from campaign.battles.format1 import record_battles
from campaign.battles.kinds import result_of, title_of
from campaign.core import registry
from campaign.core.founding import found_campaign
from campaign.core.knowledge import progress_of, view_of
from campaign.core.models import MASTERS, PUBLIC, Campaign, Membership, Turn
from campaign.core.rulesets import RULESETS, ruleset_of, turn_ruleset_of
from campaign.history.archive.format import MOST_BYTES
from campaign.history.archive.inserting import Inserter
from campaign.history.archive.inspecting import Inspection
from campaign.history.archive.reading import Archive
from campaign.readers.kinds import Kind, expecting, refuse_other
from campaign.rules import scenario
from campaign.rules.errors import RuleError
from campaign.rules.schema import MAX_PROVINCES

logger = logging.getLogger(__name__)

_ZIP_MARK = b"PK\x03\x04"
# At the top of GeoJSON, and of an export of Azgaar's generator.
_MAP_KEYS = {"features", "pack"}


def load(file: IO[bytes], user: User) -> Membership:
    """Gives the user's seat as the new campaign's master, or raises RuleError."""
    return inspect(file)(user)


def inspect(file: IO[bytes]) -> Callable[[User], Membership]:
    """Read a file without the database. What this returns stores it once, for that master."""
    start = file.read(len(_ZIP_MARK))
    if start != _ZIP_MARK:
        data = start + file.read(scenario.MAX_BYTES)
        with expecting(data, Kind.CAMPAIGN):
            return partial(_store_scenario, _read_scenario(data))
    try:
        archive = Archive(file)
    except RuleError:
        file.seek(0)
        refuse_other(file.read(MOST_BYTES), Kind.CAMPAIGN)
        raise
    Inspection(archive).run()
    inserter = Inserter(archive)
    with _refusing_misfits():
        inserter.prepare()
    return partial(_store, inserter)


def _read_scenario(data: bytes) -> Mapping[str, Any]:
    document = scenario.read(data)
    if "ruleset" not in document and not _MAP_KEYS.isdisjoint(document):
        raise RuleError(
            gettext_noop(
                "This is a map, not a campaign. Start a new campaign and upload it at the Map step."
            )
        )
    scenario.ruleset_of(document)
    provinces = document.get("provinces")
    if isinstance(provinces, Mapping) and len(provinces) > MAX_PROVINCES:
        text = gettext_noop("A map can have up to %(most)s provinces.")
        raise RuleError(text, most=MAX_PROVINCES)
    return document


def _store_scenario(document: Mapping[str, Any], user: User) -> Membership:
    ruleset = RULESETS[scenario.ruleset_of(document)]
    with transaction.atomic():
        master = found_campaign(user, str(document.get("name") or ruleset.label), ruleset.key)
        ruleset.load(master.campaign, document)
        return master


def _store(inserter: Inserter, user: User) -> Membership:
    try:
        with transaction.atomic(), _refusing_misfits():
            campaign = inserter.insert()
            if inserter.archive.version == 1:
                record_battles(apps, campaign)
            _stop_the_clock(campaign)
            master = _seat(campaign, user)
            _rehearse(campaign, master)
    except BaseException:
        inserter.discard_uploads()
        raise
    return master


@contextmanager
def _refusing_misfits() -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError, OSError):
        raise  # The site is at fault, not the file.
    except Exception as error:
        logger.info("A file was refused", exc_info=True)
        text = gettext_noop("The file's rows do not fit together, so nothing was loaded.")
        raise RuleError(text) from error


def _stop_the_clock(campaign: Campaign) -> None:
    """Pause a loaded campaign: its seats are empty, so no deadline may pass."""
    if campaign.is_under_way:
        campaign.status = Campaign.Status.PAUSED
        campaign.paused_at = campaign.paused_at or timezone.now()
        campaign.save(update_fields=["status", "paused_at"])


def _seat(campaign: Campaign, user: User) -> Membership:
    """A master who loads his own campaign gets his old seat back."""
    his = campaign.seats.filter(role=Membership.Role.MASTER, left_at=None, former_name=str(user))
    seat = his.first() or Membership(campaign=campaign, role=Membership.Role.MASTER)
    seat.user, seat.former_name = user, ""
    seat.save()
    recording.claim(seat)
    return seat


def _rehearse(campaign: Campaign, master: Membership) -> None:
    """Read the campaign as the lobby, the sweeps and its next step will."""
    for battle in campaign.battles.with_parties().iterator(chunk_size=200):
        title_of(battle)
        if battle.is_open:
            result_of(battle)
    registry.duties_of(campaign, list(campaign.seats.select_related("side")))
    for find in (*registry.desk_items, *registry.calendar_entries):
        list(find(master))
    if campaign.turn is None:
        ruleset_of(campaign).problems(campaign)
        ruleset_of(campaign).winners(campaign, timezone.now())
        return
    ruleset, turn = turn_ruleset_of(campaign), campaign.turn
    progress = progress_of(turn) if turn.phase == Turn.Phase.BATTLES else None
    ruleset.views(ruleset.read_state(campaign), progress)
    for audience in (MASTERS, PUBLIC):
        view_of(turn, audience)
