"""Django's settings. All that a site may change comes from the environment: see docs/server.md."""

import os
import secrets
import ssl
from datetime import timedelta
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext

from webui.launcher.home import Home

django_stubs_ext.monkeypatch()  # lets Django's generic classes take type arguments

HOME = Home.from_environment()
DOWNLOADS = HOME.path / "downloads"
FIRST_POEMS = os.environ.get("SOUNDALIKE_FIRST_POEMS") or "chicago"
PORT = os.environ.get("SOUNDALIKE_PORT") or "8000"
PUBLIC_URL = (os.environ.get("SOUNDALIKE_URL") or f"http://127.0.0.1:{PORT}").rstrip("/")
PROCESSES = int(os.environ.get("SOUNDALIKE_PROCESSES") or min(os.cpu_count() or 1, 4))
PROXIES = int(os.environ.get("SOUNDALIKE_PROXIES") or PUBLIC_URL.startswith("https:"))
RATE_LIMIT = os.environ.get("SOUNDALIKE_RATE_LIMIT") or "600/minute"

DEBUG = False
KEPT_SECRET_KEY = os.environ.get("SOUNDALIKE_SECRET_KEY") or HOME.secret_key
SECRET_KEY = KEPT_SECRET_KEY or secrets.token_urlsafe(50)  # `help` and the like make no home
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", urlsplit(PUBLIC_URL).hostname]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
CSRF_FAILURE_VIEW = "webui.accounts.signed_out.stale_form"
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, bind other sites too: that is for their owner to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "webui",
    "corpus",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "ninja",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "webui.serving.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "webui.serving.fairness.RateLimit",
    "webui.serving.middleware.Refusals",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "webui.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "webui.templatetags.shared",
                "webui.templatetags.links",
            ],
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # served from the packages, so there is nothing to collect
TIME_ZONE = "UTC"
USE_I18N = False

DATABASES = {
    "default": dj_database_url.parse(HOME.database_url, conn_max_age=None, conn_health_checks=True)
}
DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = HOME.redis_url
if CELERY_BROKER_URL.startswith("rediss:"):
    # Celery's own default checks nothing. With any ssl_ option in the URL, redis-py's apply.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 2}
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # keeps no file
CELERY_BEAT_SCHEDULE = {
    "pick up jobs whose message or worker was lost": {
        "task": "corpus.tasks.run_jobs",
        "schedule": 5,
        "options": {"expires": 5},
    }
}

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_CLIENT_IP_CALLABLE = "webui.serving.fairness.client_address"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Its warnings would put each refused address in the log.
    "loggers": {"django.request": {"level": "ERROR"}},
}
