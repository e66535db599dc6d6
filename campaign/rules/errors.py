"""How pure code says no, in words that the site can translate."""

from collections.abc import Callable


def gettext_noop(text: str) -> str:
    """Mark a text for the catalogue without importing Django."""
    return text


class RuleError(Exception):
    """Input that cannot be played. `template` is a `gettext_noop` text with `%(name)s` slots."""

    def __init__(self, template: str, **params: object) -> None:
        self.template = template
        self.params = params
        super().__init__(self.render(str))

    def render(self, translate: Callable[[str], str]) -> str:
        params = {
            name: value.render(translate) if isinstance(value, RuleError) else value
            for name, value in self.params.items()
        }
        return translate(self.template) % params
