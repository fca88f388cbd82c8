"""Settings come from the environment; docs/deploy.md lists them."""

from datetime import timedelta
from pathlib import Path
from typing import Any

from csp.constants import NONE, SELF
from django.conf import global_settings
from platformdirs import user_data_path

from studio import memory, secret
from studio.environment import Environment

env = Environment()

DATA = Path(env.str("STUDIO_DATA", "") or user_data_path("intent-studio")).expanduser().resolve()
DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DEBUG = False
SECRET_KEY = env.str("STUDIO_SECRET_KEY", "") or secret.stored_in(DATA / "secret-key")
ALLOWED_HOSTS = env.list("STUDIO_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
# Private and loopback hosts that sources may be fetched from, and that webhooks may call.
FETCH_ALLOWED_HOSTS = env.list("STUDIO_FETCH_ALLOWED_HOSTS", default=[])
ACTION_MODULES = env.list("STUDIO_ACTIONS", default=[])
ENCODER = env.str("STUDIO_ENCODER", "")  # empty: the engine's default
CACHE_MB = env.int("STUDIO_CACHE_MB", 1024)  # for loaded bundles and indexes, in each process

ROOT_URLCONF = "studio.urls"
WSGI_APPLICATION = "studio.wsgi.application"
TIME_ZONE = "UTC"
USE_I18N = False

INSTALLED_APPS = [
    "intents",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "csp",
    "django_htmx",
    "lucide",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "intents.logs.middleware",
    "csp.middleware.CSPMiddleware",
    "intents.api.errors.middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "studio.outages.Middleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
            ],
        },
    }
]

# Data

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA / "studio.sqlite3"}
if _url := env.str("DATABASE_URL", ""):
    _database = env.db_url_config(_url)
if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
        "timeout": 20,
        "transaction_mode": "IMMEDIATE",
    }
else:  # by default, a request waits over two minutes for a server that has vanished
    _database["OPTIONS"] = {"connect_timeout": 10} | _database.get("OPTIONS", {})
DATABASES = {"default": {**_database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}

MEDIA_ROOT = DATA / "files"
S3_BUCKET = env.str("STUDIO_S3_BUCKET", "")
if S3_BUCKET:
    from botocore.config import Config  # type: ignore[import-untyped]

    _key, _secret = env.str("AWS_ACCESS_KEY_ID", ""), env.str("AWS_SECRET_ACCESS_KEY", "")
    if not (_key and _secret):  # boto3 would look for other keys, in files and at a metadata address
        raise SystemExit("STUDIO_S3_BUCKET needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. Set both.")
    _s3 = {
        "bucket_name": S3_BUCKET,
        "access_key": _key,
        "secret_key": _secret,
        "region_name": env.str("AWS_DEFAULT_REGION", "") or "us-east-1",
        "location": env.str("STUDIO_S3_PREFIX", ""),
        "endpoint_url": env.str("STUDIO_S3_ENDPOINT", "") or None,
        "max_memory_size": 8 * 1024 * 1024,  # larger downloads go through a temporary file
        "client_config": Config(connect_timeout=5, read_timeout=30, retries={"total_max_attempts": 3}),
    }
    STORAGES = global_settings.STORAGES | {
        "default": {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": _s3}
    }
# Jobs and uploads leave this much of the data folder's disk free, so that edits and chat go on.
DISK_RESERVE_MB = env.int("STUDIO_DISK_RESERVE_MB", 100)
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 1024 * 1024  # a long pasted document; files have their own limits
DATA_UPLOAD_MAX_NUMBER_FILES = 1000

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # no collectstatic step

# Jobs

JOB_MINUTES = {
    "training": env.float("STUDIO_TRAINING_MINUTES", 12 * 60),
    "documents": env.float("STUDIO_DOCUMENTS_MINUTES", 2 * 60),
}
JOB_MEMORY_MB = env.int("STUDIO_JOB_MEMORY_MB", 0) or memory.usable_mb() * 3 // 4
# A worker that has not been heard from for this long counts as dead.
SILENCE = timedelta(seconds=env.float("STUDIO_SILENCE_SECONDS", 30))
BEAT_SECONDS = SILENCE.total_seconds() / 6

EMBEDDED_BROKER = DATA / "broker.sqlite3"
CELERY_BROKER_URL = env.str("BROKER_URL", "") or f"sqla+sqlite:///{EMBEDDED_BROKER}"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# A page never waits long for a broker that is down: the sweep sends the job later.
CELERY_TASK_PUBLISH_RETRY = False
if CELERY_BROKER_URL.startswith("redis"):
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 1, "socket_timeout": 5, "max_retries": 0}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_POOL = "solo"
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

# Mail

EMAIL_URL = env.str("EMAIL_URL", "")
if EMAIL_URL:
    globals().update(env.email_url_config(EMAIL_URL))
EMAIL_TIMEOUT = 8
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or "intent-studio@localhost"

# Sign-in and guards

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
    "sesame.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "/"
SESAME_ONE_TIME = True
SESAME_MAX_AGE = timedelta(days=1)
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_CALLABLE = "intents.web.accounts.locked_out"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_CLIENT_IP_CALLABLE = "intents.web.clients.address"
# Cookies ignore ports, so Django's default name would clash with other sites on this machine.
SESSION_COOKIE_NAME = "studio_session"
CSRF_FAILURE_VIEW = "intents.web.errors.csrf_failure"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

if env.bool("STUDIO_BEHIND_TLS", False):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "intents.logs.Discreet", "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "intents": {"level": "INFO"},
        "django.request": {"level": "ERROR"},
        "gunicorn.error": {"handlers": [], "propagate": True},
        "intents.requests": {"level": "DEBUG" if env.bool("STUDIO_LOG_REQUESTS", False) else "INFO"},
        "waitress.queue": {"level": "ERROR"},
    },
}
