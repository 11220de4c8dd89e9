"""Pages: templates, static files, cookies and headers."""

from pathlib import Path
from urllib.parse import urlsplit

from .site import SITE_URL as _SITE_URL

_PACKAGE = Path(__file__).resolve().parent.parent
_TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"
_HOST = urlsplit(_SITE_URL).hostname or ""
_TLS = _SITE_URL.startswith("https://")

TEMPLATE_FOLDER = _TEMPLATES
ROOT_URLCONF = "splendor_site.urls"
ALLOWED_HOSTS = [f"[{_HOST}]" if ":" in _HOST else _HOST, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [_SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _TLS
LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = _TLS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _TLS else None
SECURE_HSTS_SECONDS = 365 * 86400 if _TLS else 0
# HSTS for subdomains, and its preload list, bind a whole domain, which is not ours to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
DATA_UPLOAD_MAX_MEMORY_SIZE = (
    80 * 1024 * 1024
)  # a provider's post of the largest mail; see games.web.middleware.request_checks
PASSWORD_RESET_TIMEOUT = 15 * 60  # of the operator's link
CSRF_FAILURE_VIEW = "games.web.errors.stale_form"
SECURE_REFERRER_POLICY = "strict-origin"  # a path may hold a token, so no Referer has one, even to our own proxy

MIDDLEWARE = [
    "games.web.health.endpoints.serve_health_and_metrics",
    "games.web.middleware.request_checks.check_request",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "games.web.middleware.security_headers.add_security_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.web.auth.identify_player",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_TEMPLATES / "web"],
        "OPTIONS": {"environment": "games.web.templating.environment"},
    },
    {  # the admin's
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # straight from the package, so that no step collects them
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/(?!admin/|art/)"  # the others are linked with their hash or version
