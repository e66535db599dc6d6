"""The `voevoda` command, which is also `manage.py`. Django is loaded only if it is needed."""

import os
import sys
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from importlib.metadata import PackageNotFoundError, version

from campaign.hosting.catalogues.compiling import compile_stale

HELP = {"-h", "--help", "help"}
# These get a scratch data folder, so that they leave none behind.
NEED_NO_DATA = {
    "check",
    "diffsettings",
    "import_list",
    "import_map",
    "import_units",
    "makemigrations",
    "messages",
}


def main() -> None:
    try:
        try:
            _run(*sys.argv)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would flush, and fail, again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _run(program: str, *given: str) -> None:
    name, *arguments = _take_data_option(given) or ["help"]
    if name in ("--version", "version"):
        print(f"Voevoda {_version()}")
    elif name == "replay":
        from campaign import replay

        sys.exit(replay.main(arguments))
    else:
        _run_in_django([program, name if name in HELP else name.replace("-", "_"), *arguments])


def _take_data_option(arguments: Iterable[str]) -> list[str]:
    """Settings are read before a command's options are, so `--data` goes by the environment."""
    others = []
    remaining = iter(arguments)
    for argument in remaining:
        option, equals, folder = argument.partition("=")
        if option != "--data":
            others.append(argument)
            continue
        folder = folder if equals else next(remaining, "")
        if not folder or folder.startswith("-"):
            sys.exit("voevoda: --data needs a folder.")
        os.environ["VOEVODA_DATA"] = folder
    return others


def _version() -> str:
    try:
        return version("voevoda")
    except PackageNotFoundError:
        return "(a checkout)"


def _run_in_django(argv: list[str]) -> None:
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError

    from campaign.hosting import folders, usage

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
    if argv[1] == "runserver":
        os.environ.setdefault("DEBUG", "true")
    compile_stale()
    with ExitStack() as stack:
        if argv[1] in HELP | NEED_NO_DATA or {"-h", "--help"} & set(argv):
            os.environ["VOEVODA_DATA"] = stack.enter_context(
                tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            )
        elif not folders.data_folder().exists() and not os.environ.get("DATABASE_URL"):
            stack.callback(folders.remove_if_unused, folders.data_folder())
        try:
            usage.execute(argv)
        except (ImproperlyConfigured, DatabaseError, OSError) as error:
            if "--traceback" in argv or not (words := usage.explain(error)):
                raise
            sys.exit(f"voevoda: {words}")
