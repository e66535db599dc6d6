"""Put templates, static files, the manual and compiled translations into the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # it runs from the checkout, where copies would go stale
            return
        compiling = runpy.run_path(str(Path(self.root, "campaign/hosting/catalogues/compiling.py")))
        for source in compiling["sources"]():
            compiling["compile_catalogue"](source)
        for folder in ("docs", "static", "templates"):
            build_data["force_include"][folder] = f"campaign/{folder}"
