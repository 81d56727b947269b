"""The Django admin, over a bookshop's records."""

import shutil
import sys
from pathlib import Path
from wsgiref.types import WSGIApplication

from benchmarks.apps import Copy
from benchmarks.cache import call, prepared, python_packages
from benchmarks.gains import log_python_lines

SITE = "benchmarks.apps.real.bookshop"
CONTRIB = ("admin", "auth", "contenttypes", "sessions", "messages", "staticfiles")
CONTEXT_PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]


def create(copy: Copy) -> WSGIApplication:
    template = prepared("django", lambda folder: call(sys.executable, "-m", f"{SITE}.seed", folder))
    data = shutil.copytree(template, copy.folder / "data")
    if copy.measured:
        log_python_lines(python_packages() / "django", copy.log)
    set_up(data)
    from django.contrib.staticfiles.handlers import StaticFilesHandler
    from django.core.wsgi import get_wsgi_application

    app: WSGIApplication = StaticFilesHandler(get_wsgi_application())
    return app


def set_up(data: Path) -> None:
    sys.path.insert(0, str(python_packages()))
    import django
    from django.conf import settings

    options = {"init_command": "PRAGMA synchronous=OFF", "transaction_mode": "IMMEDIATE"}
    settings.configure(
        SECRET_KEY="benchmark",
        ALLOWED_HOSTS=["127.0.0.1", "localhost"],
        ROOT_URLCONF=f"{SITE}.site",
        INSTALLED_APPS=[*(f"django.contrib.{name}" for name in CONTRIB), SITE],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            f"{SITE}.site.logged_in",
            "django.contrib.messages.middleware.MessageMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": CONTEXT_PROCESSORS},
            }
        ],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": data / "db", "OPTIONS": options}},
        DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
        STATIC_URL="/static/",
        MEDIA_ROOT=data / "media",
        MEDIA_URL="/media/",
    )
    django.setup()
