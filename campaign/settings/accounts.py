"""Who may sign in, and how."""

from campaign.settings.environment import MAIL_ENABLED

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# A turn may last weeks, and the link in its mail should still lead straight to the orders.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # since the last visit
CSRF_FAILURE_VIEW = "accounts.unsent.csrf_failure"

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"login": "accounts.forms.SignInForm", "signup": "accounts.forms.SignUpForm"}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*" if MAIL_ENABLED else "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if MAIL_ENABLED else "none"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A whole club shares one address and starts at one moment. So an address has allauth's own rates,
# counted over ten minutes in place of one. An account's limit comes first, so that one member's
# guesses cannot use up the club's.
ACCOUNT_RATE_LIMITS = {
    "signup": "200/10m/ip",
    "login": "300/10m/ip",
    "login_failed": "5/5m/key,100/10m/ip",
    "reset_password": "5/m/key,200/10m/ip",
    "reset_password_from_key": "200/10m/ip",
}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USER_DISPLAY = str

# The function that is handed each of allauth's mails as an EmailMessage. It must not raise.
ACCOUNT_MAIL_SENDER = "campaign.notifications.actions.send_account_mail"
