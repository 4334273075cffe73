"""Signing up, signing in and email."""

from urllib.parse import urlsplit

from environ import Env

from server.environment import EMAIL_FROM, EMAIL_URL, LIMIT_FACTOR, PUBLIC_URL

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

SENDS_EMAIL = bool(EMAIL_URL)
globals().update(Env.email_url_config(EMAIL_URL or "dummymail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = EMAIL_FROM or f"hearts@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"
PASSWORD_RESET_TIMEOUT = 3 * 3600

ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", *(["email"] if SENDS_EMAIL else []), "password1*"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
# Whoever finds a signed-in phone often has its mailbox and its authenticator app too.
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Moonshot Hearts] "
# No form tells whether an address has an account, and none mails an address that has not.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False

ACCOUNT_RATE_LIMITS = {
    "signup": f"{20 * LIMIT_FACTOR}/m/ip,{100 * LIMIT_FACTOR}/h/ip",
    "login": f"{30 * LIMIT_FACTOR}/m/ip",
    # The limit for one name guards its password, so the factor leaves it alone.
    "login_failed": f"{10 * LIMIT_FACTOR}/m/ip,5/5m/key",
    "reset_password": f"{20 * LIMIT_FACTOR}/m/ip,5/h/key",
    "confirm_email": None,  # the adapter has its own
}

MFA_TOTP_ISSUER = "Moonshot Hearts"
# A code that was typed as the clock ticked over still counts.
MFA_TOTP_TOLERANCE = 1
# People sign in by name, so an address that someone has wrongly given locks nobody out.
MFA_ALLOW_UNVERIFIED_EMAIL = True
