"""Settings for the web site: hosts, cookies, security headers, middleware, templates and static files."""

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
# These checks ask for HSTS on subdomains and for preloading. Both bind a whole domain, so the operator must decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Enough for a mail provider to post the largest mail. games.web.middleware.request_checks limits other requests.
DATA_UPLOAD_MAX_MEMORY_SIZE = 80 * 1024 * 1024
PASSWORD_RESET_TIMEOUT = 15 * 60  # seconds for which the operator's sign-in link works
CSRF_FAILURE_VIEW = "games.web.errors.stale_form"
SECURE_REFERRER_POLICY = "strict-origin"  # a path may hold a token, so no Referer has one, even to our own proxy

MIDDLEWARE = [
    "games.web.health.endpoints.serve_health_and_metrics",
    "games.web.middleware.request_checks.check_request",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "games.web.middleware.security_headers.add_security_headers",
    "games.web.middleware.repeated_forms.answer_repeated_forms",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.web.auth.identify_player",
    "games.web.middleware.thinking.ShareThinkingTime",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_TEMPLATES / "web"],
        "OPTIONS": {"environment": "games.web.templating.environment"},
    },
    {  # for Django's admin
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
WHITENOISE_USE_FINDERS = True  # serve static files from the package, so that `collectstatic` is not needed
# Links to all other static files carry a hash or a version, so browsers may cache them for ever.
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/(?!admin/|art/)"
