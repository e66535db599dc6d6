import pytest

from accounts.models import User


@pytest.fixture
def ann(db):
    return User.objects.create_user("ann", "ann@example.org", "ford-of-crows", name="Ann")


@pytest.fixture
def with_mail(settings, transactional_db):
    """The outbox is emptied on commit, so these tests really commit."""
    settings.MAIL_ENABLED = True
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    settings.ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
