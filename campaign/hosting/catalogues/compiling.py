"""Turn .po catalogues into .mo files. The wheel's build hook runs this too, without Django."""

import os
from io import BytesIO
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PACKAGES = ("accounts", "campaign")


def compile_catalogue(source: Path) -> None:
    # Babel is slow to import, and most starts have nothing to compile.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(source.read_bytes())))
    draft = source.with_suffix(f".{os.getpid()}.mo")  # another process may be reading the old one
    draft.write_bytes(compiled.getvalue())
    draft.replace(source.with_suffix(".mo"))


def sources(root: Path = ROOT) -> list[Path]:
    pattern = "**/locale/*/LC_MESSAGES/*.po"
    return sorted(path for package in PACKAGES for path in (root / package).glob(pattern))


def compile_stale(root: Path = ROOT) -> None:
    for source in sources(root):
        target = source.with_suffix(".mo")
        stale = not target.exists() or target.stat().st_mtime_ns < source.stat().st_mtime_ns
        if stale and os.access(source.parent, os.W_OK):
            compile_catalogue(source)
