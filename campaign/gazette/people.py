"""Whose record a battle goes into: a person's, whichever seats he has held."""

from dataclasses import dataclass
from typing import Protocol, Self

from django.db.models import Q
from django.utils.crypto import salted_hmac

from accounts.models import User
from campaign.battles.models import Appearance
from campaign.core.models import Campaign, name_of


class Naming(Protocol):
    """A row that names a person: a seat, an appearance or an award."""

    @property
    def user(self) -> User | None: ...

    @property
    def former_name(self) -> str: ...


@dataclass(frozen=True)
class Person:
    """An account, or a name from a loaded file. With neither, an account that was deleted."""

    user: User | None
    former_name: str = ""

    @classmethod
    def of(cls, row: Naming) -> Self:
        return cls(row.user, "" if row.user else row.former_name)

    def __str__(self) -> str:
        return name_of(self.user, self.former_name)

    @property
    def is_erased(self) -> bool:
        return self.user is None and not self.former_name

    @property
    def rows(self) -> Q:
        return Q(user=self.user) if self.user else Q(user=None, former_name=self.former_name)

    def key(self, campaign: Campaign) -> str:
        """Stands for him in this campaign's addresses, and tells nothing of his account."""
        who = (campaign.key, self.user and self.user.pk, self.former_name)
        return salted_hmac("player", repr(who), algorithm="sha256").hexdigest()[:16]

    def url(self, campaign: Campaign) -> str:
        return "" if self.is_erased else campaign.url("gazette:player", self.key(campaign))


def people_of(campaign: Campaign) -> list[Person]:
    """Everyone who has held a seat, played a battle or been honoured, by name."""
    played = Appearance.objects.filter(party__battle__campaign=campaign)
    named = {
        who
        for rows in (campaign.seats.all(), played, campaign.honours.all())
        for who in rows.order_by().values_list("user", "former_name").distinct()
    }
    users = User.objects.in_bulk({user for user, _name in named if user})
    people = {Person(users.get(user), "" if user else name) for user, name in named}
    found = (person for person in people if not person.is_erased)
    return sorted(found, key=lambda person: (str(person), person.user.pk if person.user else 0))
