"""The apps, middleware, templates, languages and files that make up the site."""

from campaign.settings.environment import ASSETS_DIR, DATA_DIR, PACKAGE_DIR, env

INSTALLED_APPS = [
    "accounts",
    "campaign.ui",
    "campaign.manual",
    "campaign.core",
    "campaign.notifications",
    "campaign.people",
    "campaign.map",
    "campaign.diplomacy",
    "campaign.orders",
    "campaign.battles",
    "campaign.friendlies",
    "campaign.turns",
    "campaign.history",
    "campaign.gazette",
    "campaign.setup",
    "campaign.invasions",
    "campaign.provinces",
    "campaign.grid",
    "campaign.hosting",
    "campaign.core.admin_config.MastersAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "campaign.ui.kept_files.KeptFilesMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.ReaderMiddleware",
    "campaign.ui.null_characters.NullCharacterMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.unsent.UnsentFormMiddleware",
    "campaign.ui.middleware.PartialsMiddleware",
    "campaign.core.refusals.RefusalMiddleware",
]

ROOT_URLCONF = "campaign.urls"
WSGI_APPLICATION = "campaign.wsgi.application"
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
# The rules and the readers are not apps, so Django would not find their catalogues by itself.
LOCALE_PATHS = [*sorted((PACKAGE_DIR / "rules").glob("**/locale")), PACKAGE_DIR / "readers/locale"]

STATIC_URL = "/static/"
STATIC_ROOT = env.str("STATIC_ROOT", "") or str(DATA_DIR / "static")
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True
# There is no MEDIA_URL: an upload is only ever sent by a view that has checked who asks.
MEDIA_ROOT = DATA_DIR / "uploads"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "campaign.hosting.static.HashedStorage"},
}
