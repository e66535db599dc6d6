from random import Random
from types import SimpleNamespace

from campaign.core import fields


def repeat_keys(monkeypatch, seed="keys"):
    """From here on, the site's random keys and tokens come in the same order in every run."""
    random = Random(seed)
    source = SimpleNamespace(choice=random.choice, token_hex=lambda n: random.randbytes(n).hex())
    monkeypatch.setattr(fields, "secrets", source)
