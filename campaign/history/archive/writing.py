import json
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from shutil import copyfileobj
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.db import models
from django.db.models.fields.files import FieldFile
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_noop

from campaign.core import audit
from campaign.core.locking import acting, locked, snapshot
from campaign.core.models import Campaign, LogEntry, Membership
from campaign.history.archive.format import FORMAT, HEADER, Row
from campaign.history.archive.tables import COUNCILS, Field, Table, name_of, tables

# A roll's name stays as it is, key and all, or the roll could not be checked again.
_KEY = re.compile(r'(?<!"roll": "player\.)\b[a-z0-9]{10}\b')
_ADDRESS = re.compile(r"(?<=[^\s@])@[^\s@]+\.\w+")


def file_name(campaign: Campaign) -> str:
    name = slugify(campaign.name, allow_unicode=True)[:60] or "campaign"
    return f"{name}-{timezone.localdate()}.voevoda"


def export_for(master: Membership, file: IO[bytes]) -> None:
    with acting(master, as_master=True, even_archived=True):
        pass  # Check his rights before the slow part. They are checked again after it.
    _write(master.campaign_id, file, councils=False)
    with acting(master, as_master=True, even_archived=True) as campaign:
        audit.log(master, _log_text(campaign))


def export_for_owner(campaign: Campaign, file: IO[bytes]) -> None:
    """Export from the command line, where nobody is signed in."""
    with locked(campaign.pk):
        pass  # After an outage this moves the deadlines, which the file must have.
    _write(campaign.pk, file, councils=True)
    with locked(campaign.pk) as fresh:
        LogEntry.objects.create(
            campaign=fresh, former_name="voevoda export", template=_log_text(fresh)
        )


def _write(campaign_id: int, file: IO[bytes], *, councils: bool) -> None:
    with snapshot():
        _Writer(Campaign.objects.get(pk=campaign_id), councils=councils).write(file)


def _log_text(campaign: Campaign) -> str:
    if campaign.is_under_way:
        return gettext_noop("Exported the campaign, with its seeds and every secret")
    return gettext_noop("Exported the campaign")


def _member(name: str) -> ZipInfo:
    """A zip member with a fixed date, so that the same campaign gives the same bytes."""
    info = ZipInfo(name)
    info.compress_type, info.external_attr = ZIP_DEFLATED, 0o600 << 16
    return info


class _Writer:
    """Rows are numbered from 1 in each table, and keys from 1 in the whole file."""

    def __init__(self, campaign: Campaign, *, councils: bool) -> None:
        self.campaign = campaign
        self.tables = [t for name, t in sorted(tables().items()) if councils or name != COUNCILS]
        self.numbers: dict[str, dict[int, int]] = {}
        self.marks: dict[str, str] = {}
        self.uploads: list[FieldFile] = []
        self.stand_ins = _stand_ins(campaign)
        for table in self.tables:
            rows = list(self._rows(table).values_list("pk", *table.keys))
            self.numbers[table.name] = {row[0]: n for n, row in enumerate(rows, start=1)}
            for key in (key for row in rows for key in row[1:]):
                self.marks.setdefault(key, f"<key:{len(self.marks) + 1}>")

    def write(self, file: IO[bytes]) -> None:
        with ZipFile(file, "w") as archive:
            archive.writestr(_member(HEADER), json.dumps({"voevoda": "campaign", "format": FORMAT}))
            for table in self.tables:
                if self.numbers[table.name]:
                    with archive.open(_member(f"tables/{table.name}.jsonl"), "w") as member:
                        member.writelines(line.encode() for line in self._lines(table))
            for number, upload in enumerate(self.uploads, start=1):
                with upload.open("rb"), archive.open(_member(f"files/{number}"), "w") as member:
                    copyfileobj(upload, member)

    def _rows(self, table: Table) -> Any:
        rows = table.rows_of(self.campaign)
        return rows.exclude(pk__in=self.stand_ins) if table.model is Membership else rows

    def _lines(self, table: Table) -> Iterator[str]:
        links = {f.name: self._links(table, f) for f in table.columns.values() if f.many_to_many}
        keys, person, rows = table.keys, table.person, self._rows(table)
        for instance in (rows.select_related(person) if person else rows).iterator(chunk_size=20):
            row: Row = {"id": self.numbers[table.name][instance.pk]}
            for name, field in table.columns.items():
                if name in links:
                    row[name] = links[name][instance.pk]
                elif name not in keys:
                    row[name] = self._cell(instance, field)
            _finish(instance, person, row)
            marks = "".join(f', "{key}": "{self.marks[getattr(instance, key)]}"' for key in keys)
            yield self._marked(json.dumps(row, ensure_ascii=False))[:-1] + marks + "}\n"

    def _marked(self, text: str) -> str:
        """The value with each key inside it replaced by a mark, and look-alikes escaped."""
        text = text.replace("<key:", "\\u003ckey:")
        return _KEY.sub(lambda found: self.marks.get(found[0], found[0]), text)

    def _links(self, table: Table, field: Field) -> dict[int, list[int]]:
        source, target = field.m2m_field_name(), field.m2m_reverse_field_name()
        rows = field.remote_field.through.objects.filter(
            **{f"{source}__in": table.rows_of(self.campaign).values("pk")}
        )
        numbers, links = self.numbers[name_of(field.related_model)], defaultdict(list)
        for one, other in sorted(rows.values_list(source, target)):
            links[one].append(numbers[other])
        return links

    def _cell(self, instance: models.Model, field: Field) -> Any:
        value = getattr(instance, field.attname)
        if isinstance(value, FieldFile):
            return self._upload(value)
        if value is not None and field.is_relation:
            return self.numbers[name_of(field.related_model)][value]
        return _plain(value)

    def _upload(self, upload: FieldFile) -> str:
        if not upload.name or not upload.storage.exists(upload.name):
            return ""
        self.uploads.append(upload)
        return f"files/{len(self.uploads)}"


def _stand_ins(campaign: Campaign) -> list[int]:
    """The seat made for whoever loaded the campaign is no part of it until a row refers to it."""
    masters = campaign.seats.filter(role=Membership.Role.MASTER)
    held = list(masters.exclude(user=None))
    if len(held) != 1 or held[0].side_id or not masters.filter(user=None, pk__lt=held[0].pk):
        return []
    is_referred_to = any(
        table.rows_of(campaign).filter(**{name: held[0]}).exists()
        for table in tables().values()
        for name, field in table.columns.items()
        if field.related_model is Membership
    )
    return [] if is_referred_to else [held[0].pk]


def _plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat()
    return value.isoformat() if isinstance(value, date | time) else value


def _finish(instance: Any, person: str | None, row: Row) -> None:
    if person and (user := getattr(instance, person)):
        row["former_name"] = _ADDRESS.sub("", str(user))
    if isinstance(instance, LogEntry):
        row["params"] = {slot: _ADDRESS.sub("@…", text) for slot, text in row["params"].items()}
    if isinstance(instance, Campaign) and instance.is_running:
        # A file's clock stands still: resuming gives each deadline the time that it had left.
        row["status"], row["paused_at"] = Campaign.Status.PAUSED, _plain(timezone.now())
