from collections.abc import Collection
from functools import reduce
from typing import TYPE_CHECKING, Any, ClassVar, cast

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext

from campaign.readers.text import fold

if TYPE_CHECKING:
    from accounts.models import User
    from campaign.core.models.campaign import Campaign


def name_of(user: "User | None", former_name: str) -> str:
    """The account's name, or the name that a row kept of it, unless that was erased too."""
    return str(user or former_name or gettext("A former member"))


class CampaignRow(models.Model):
    """A row that belongs to one campaign, which the lookup `campaign_path` leads to."""

    campaign_path: ClassVar[str] = "campaign"
    # The fields within which a form refuses a second row of one name, however it is spelt.
    name_is_unique_in: ClassVar[tuple[str, ...]] = ()

    class Meta:
        abstract = True

    def owning_campaign(self) -> "Campaign":
        row: Any = self
        return cast("Campaign", reduce(getattr, self.campaign_path.split("__"), row))

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        super().validate_unique(exclude)
        if self.name_is_unique_in and "name" not in (exclude or ()) and self._name_is_taken():
            raise ValidationError({"name": gettext("Another one has this name.")})

    def _name_is_taken(self) -> bool:
        """An unchanged name passes, as a file may bring two alike. SQLite folds only ASCII."""
        row: Any = self
        scope = {field: self.serializable_value(field) for field in self.name_is_unique_in}
        names = dict(row._meta.default_manager.filter(**scope).values_list("pk", "name"))
        is_unchanged = names.pop(self.pk, None) == row.name
        return bool(row.name) and not is_unchanged and fold(row.name) in map(fold, names.values())
