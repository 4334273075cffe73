import warnings
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

from config.settings.accounts import *  # noqa: F403
from config.settings.environment import PUBLIC_URL, REDIS_URL, env, stored_secret_key
from config.settings.services import *  # noqa: F403
from config.settings.site import *  # noqa: F403

DEBUG = False
SECRET_KEY = env.str("HEARTS_SECRET_KEY", "") or stored_secret_key()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("HEARTS_HOSTS", default=[])]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 86_400
    # Binding every subdomain, or the browsers' preload list, is for the domain's owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# One fingerprint in the prefix lets browsers keep every file for ever, with no build step to rewrite imports.
_static_files = sorted(path for path in (Path(__file__).parents[2] / "web" / "static").rglob("*") if path.is_file())
STATIC_URL = f"/static/{sha256(b''.join(path.read_bytes() for path in _static_files)).hexdigest()[:10]}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 86_400
# WhiteNoise streams synchronously, which Django handles, with a warning, by reading the small file whole.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

# Above a 1 MB record, even percent-encoded. The server refuses a larger body before reading it.
DATA_UPLOAD_MAX_MEMORY_SIZE = 4_000_000
RATE_LIMIT_STORAGE = REDIS_URL or "memory://"
RATE_LIMIT_FACTOR = env.int("HEARTS_LIMIT_FACTOR", 1)
METRICS_TOKEN = env.str("HEARTS_METRICS_TOKEN", "")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {
            "()": "pythonjsonlogger.json.JsonFormatter",
            "fmt": "%(levelname)s %(name)s %(message)s",
            "rename_fields": {"levelname": "level", "name": "logger"},
            "timestamp": True,
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": env.str("HEARTS_LOG_LEVEL", "WARNING").upper()},
    "loggers": {
        "django": {"handlers": []},
        "django.request": {"level": "ERROR"},
        # Scanners ask for other hosts all day. They get a 400, and the log stays readable.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
