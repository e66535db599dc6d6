"""The secret key, the content policy, and all that follows from an https address."""

from csp.constants import NONE, SELF

from campaign.hosting import folders
from campaign.hosting.address import LOOPBACK_HOSTS
from campaign.settings.environment import DATA_DIR, address, env, number, warn

SECRET_KEY = env.str("SECRET_KEY", "") or folders.secret_key(DATA_DIR)

_more_hosts = [host.strip() for host in env.list("ALLOWED_HOSTS", default=[])]
if any("/" in host or ":" in host.rpartition("]")[2] for host in _more_hosts):
    warn("ALLOWED_HOSTS should list bare names. One with http:// or a port matches nothing.")
ALLOWED_HOSTS = [address.host, *LOOPBACK_HOSTS, *_more_hosts]
CSRF_TRUSTED_ORIGINS = [address.url]

# An https site stands behind a proxy, which ends TLS and says who asked and how.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if address.secure else None
ALLAUTH_TRUSTED_PROXY_COUNT = int(number("PROXY_COUNT", 1 if address.secure else 0, least=0))
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = address.secure
LANGUAGE_COOKIE_SECURE = address.secure
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if address.secure else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = address.secure
# Joining the browsers' preload list is hard to undo, and is for the domain's owner to decide.
SILENCED_SYSTEM_CHECKS = ["security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
