"""Signing up and signing in."""

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
# A guest is known only by their session, so it must last.
SESSION_COOKIE_AGE = 365 * 86_400

ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
