"""What one test leaves behind must not reach the next."""

import pytest
from django.core.cache import cache
from django.utils import timezone, translation


@pytest.fixture(autouse=True)
def _forget_the_last_test():
    cache.clear()
    translation.deactivate()
    timezone.deactivate()
