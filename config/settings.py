import os
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext

from cards.toolkit.site_settings import SMTP_PORTS
from config.guards.limits import read_rates
from config.site import environment

# Lets annotations such as `ModelForm[User]` run.
django_stubs_ext.monkeypatch()

MEGABYTE = 1024 * 1024
PACKAGE = Path(__file__).resolve().parent
DATA_DIR = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.flag("TABLEE_DEBUG")
SITE_URL = environment.site_url()
# `tablee serve` sets the next two for its workers.
NETWORK_URL = os.environ.get("TABLEE_NETWORK_URL", "")
SERVING = environment.flag("TABLEE_SERVING")
IN_CONTAINER = environment.flag("TABLEE_IN_CONTAINER")
ALLOWED_HOSTS = environment.allowed_hosts(SITE_URL)

# An https address means that a proxy stands in front. Otherwise the site serves plain HTTP, as on a club's network.
_public = SITE_URL.startswith("https://")
PROXIES = environment.number("TABLEE_PROXIES", 1 if _public else 0)
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = _public
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _public else None
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc or None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _public else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _public

RATE_LIMITS = read_rates(os.environ.get("TABLEE_RATE_LIMITS", ""))
API_SIZE_LIMIT = 1 * MEGABYTE
# For a form without files. A view declares the size of its uploads.
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * MEGABYTE // 2
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
DATA_UPLOAD_MAX_NUMBER_FILES = 500
DAILY_BACKUPS = environment.number("TABLEE_DAILY_BACKUPS", 7)
LOBBY_DAYS = environment.number("TABLEE_LOBBY_DAYS", 30)

INSTALLED_APPS = [
    "config",
    "config.compatibility",
    "cards",
    "cards.buildings",
    "cards.tiles",
    "cards.workshop",
    "scoring",
    "games.accounts",
    "games",
    "games.notices",
    "games.writing",
    "games.demots",
    "games.reterra",
    "games.veillee",
    "games.livre_dor",
    "games.clubs",
    "config.site.admin_app.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "template_partials.apps.SimpleAppConfig",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "config.site.middleware.no_endless_redirect",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.site.middleware.TextCompression",
    "config.site.middleware.protective_headers",
    "config.site.middleware.language",
    "config.serving.job_clients.job_client",
    "config.guards.intake.Intake",
    "config.site.middleware.known_host",
    "config.guards.resending.Resending",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.guards.rates.RateLimits",
    "cards.history.authors.author_middleware",
    "games.accounts.guests.guest_cookie",
    "config.site.lazy_messages.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
# For the routes that every move goes through, by the name that their view declares. Each keeps the order above.
_guards = (
    "no_endless_redirect SecurityMiddleware TextCompression protective_headers language Intake known_host RateLimits"
)
_browser = "SessionMiddleware CsrfViewMiddleware AuthenticationMiddleware MessageMiddleware HtmxMiddleware"
SHORT_MIDDLEWARE = {
    name: [middleware for middleware in MIDDLEWARE if middleware.rpartition(".")[2] in kept.split()]
    for name, kept in {"token": _guards, "seat": f"{_guards} {_browser}"}.items()
}

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

_template_sources = ["django.template.loaders.filesystem.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The wheel carries the templates inside this package; a checkout has them beside it.
        "DIRS": [PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"],
        "OPTIONS": {
            "loaders": [("template_partials.loader.Loader", [("config.templating.loader.Loader", _template_sources)])],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "cards.toolkit.template_tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "config.site.languages.english_offer",
            ],
        },
    }
]
FORM_RENDERER = "config.site.form_renderer.SiteFormRenderer"

DATABASES = {"default": environment.database(DATA_DIR)}
USES_SQLITE = DATABASES["default"]["ENGINE"] == "config.sqlite"
# In each worker. SQLite has one writer at a time, so more threads there would only queue.
GAME_THREADS = 3  # on PostgreSQL; SQLite has one writer, so one thread
# Requests that wait for news, in each worker. Past these, pages poll. A whole school is one address.
MOST_WAITING = environment.number("TABLEE_WAITING", 4000)
MOST_WAITING_FROM_ONE_ADDRESS = environment.number("TABLEE_WAITING_PER_ADDRESS", 1000)
OTHER_THREADS = 4
# 0: as many as the machine's memory allows.
JOBS_AT_ONCE = environment.number("TABLEE_JOBS", 0)
KEEPS_PAGE_PARTS = SERVING
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "games:mine"
LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 3600
CSRF_FAILURE_VIEW = "config.site.errors.form_expired"

# These are the environment's. `cards.toolkit.site_settings` adds what is set in the admin.
EMAIL_BACKEND = "config.site.mail.EmailBackend"
EMAIL_HOST = os.environ.get("TABLEE_SMTP_HOST", "")
_smtp_security = environment.choice("TABLEE_SMTP_SECURITY", list(SMTP_PORTS))
EMAIL_USE_TLS, EMAIL_USE_SSL = _smtp_security == "starttls", _smtp_security == "tls"
EMAIL_PORT = environment.number("TABLEE_SMTP_PORT", SMTP_PORTS[_smtp_security])
EMAIL_HOST_USER = os.environ.get("TABLEE_SMTP_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("TABLEE_SMTP_PASSWORD", "")
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = os.environ.get("TABLEE_SMTP_FROM") or f"tablee@{urlsplit(SITE_URL).hostname or 'localhost'}"
SITE_SETTINGS = environment.site_settings(smtp_security=_smtp_security, smtp_port=EMAIL_PORT)

LANGUAGE_CODE = "fr"
LANGUAGES = [("fr", "Français"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [PACKAGE / "locale"]
FORMAT_MODULE_PATH = "config.site.formats"
TIME_ZONE = environment.time_zone()
USE_TZ = True

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static" if SERVING else None
STATICFILES_DIRS = [
    ("fonts", str(files("fontpkg_fraunces") / "files")),
    ("fonts", str(files("fontpkg_alegreya_sans") / "files")),
]
WHITENOISE_USE_FINDERS = not SERVING
WHITENOISE_AUTOREFRESH = not SERVING
MEDIA_ROOT = DATA_DIR / "uploads"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {
        "BACKEND": "config.site.static_files.QuicklyCompressedStorage"
        if SERVING
        else "django.contrib.staticfiles.storage.StaticFilesStorage"
    },
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["cards.toolkit.api.CarefulJSONParser"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "cards.toolkit.api.answer_error",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Tablée",
    "DESCRIPTION": "Play Dé-mots and Le Monde de Reterra, score a grid, read the livre d'or and the standings.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SCHEMA_PATH_PREFIX": "/api/v1/",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {
        "no_secrets": {"()": "config.guards.logs.RouteInsteadOfPath"},
        "sparing": {"()": "config.guards.logs.FewOfAKind"},
    },
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "filters": ["no_secrets", "sparing"], "formatter": "dated"}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "django.security": {"level": "CRITICAL"}},
}
