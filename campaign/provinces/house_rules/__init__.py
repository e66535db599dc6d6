"""What a campaign sets for itself: the masters' form, and the rulebook that it makes."""

from campaign.provinces.house_rules.book import rulebook
from campaign.provinces.house_rules.form import rules_form

__all__ = ["rulebook", "rules_form"]
