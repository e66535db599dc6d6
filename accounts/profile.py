"""The links that other apps put on the profile page, from their `ready()`."""

from dataclasses import dataclass

from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Link:
    url_name: str
    label: StrOrPromise
    icon: str
    order: int


_links: dict[str, Link] = {}


def register_link(url_name: str, label: StrOrPromise, icon: str, order: int = 50) -> None:
    _links[url_name] = Link(url_name, label, icon, order)


def links() -> list[Link]:
    return sorted(_links.values(), key=lambda link: link.order)
