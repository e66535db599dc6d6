"""What one test leaves behind must not reach the next."""

import pytest
from django.core.cache import cache, caches
from django.utils import timezone, translation

from campaign.map import facts


@pytest.fixture(autouse=True)
def _forget_the_last_test():
    cache.clear()
    caches["template_fragments"].clear()
    facts._read.cache_clear()  # copies of one war share their map's revision
    translation.deactivate()
    timezone.deactivate()
