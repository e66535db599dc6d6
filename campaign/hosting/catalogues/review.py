"""What is wrong with a catalogue, a line each."""

import json
import re
from collections.abc import Iterator

from campaign.hosting.catalogues.catalogue import Forms, Text, Translations

_PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-+#0-9.]*[sdifr]|\{[\w.]*(?:[:!][^{}]*)?\}")


def quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def out_of_date(texts: list[Text], entries: Translations) -> Iterator[str]:
    for text in sorted(set(texts) - entries.keys()):
        yield f"not in the catalogue: {quoted(text.key)}"
    for text in sorted(entries.keys() - set(texts)):
        yield f"no longer used: {quoted(text.key)}"


def faults(entries: Translations) -> Iterator[str]:
    for text, forms in entries.items():
        if not forms:
            plural = f" (plural {quoted(text.plural)}: three forms)" if text.plural else ""
            yield f"untranslated: {quoted(text.key)}{plural}"
        elif not all(_keeps_placeholders(text, form) for form in forms):
            yield f"placeholders differ: {quoted(text.key)} is {quoted(forms)}"


def _keeps_placeholders(text: Text, form: str) -> bool:
    """Each form needs the plural's placeholders, since Russian's first also serves 21 and 31."""
    needed = _placeholders(text.plural or text.singular)
    allowed = needed | _placeholders(text.singular)
    formatted = "%" in text.singular + text.plural and not _has_stray_percent(text.singular)
    return needed <= _placeholders(form) <= allowed and not (formatted and _has_stray_percent(form))


def _placeholders(text: str) -> set[str]:
    found = [mark for mark in _PLACEHOLDER.findall(text) if mark != "%%"]
    unnamed = [mark for mark in found if mark[0] == "%" and "(" not in mark]
    return set(found) | {f"{position}{mark}" for position, mark in enumerate(unnamed)}


def _has_stray_percent(text: str) -> bool:
    return "%" in _PLACEHOLDER.sub("", text)


def conflicts(name: str, everything: dict[str, Translations]) -> Iterator[str]:
    """Django merges all catalogues, so only one of two translations would ever be shown."""
    own = _by_msgid(everything[name])
    for other, entries in everything.items():
        for msgid, forms in _by_msgid(entries).items():
            if own.get(msgid, forms) != forms:
                yield (
                    f"translated differently in {other}: {quoted(msgid[0])} is "
                    f"{quoted(own[msgid])} here and {quoted(forms)} there; agree, or add a context"
                )


def _by_msgid(entries: Translations) -> dict[tuple[str, bool], Forms]:
    return {(text.key, bool(text.plural)): forms for text, forms in entries.items() if forms}
