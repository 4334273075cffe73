import re
from io import StringIO

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import OutgoingMail, User
from moderation.models import AuditEntry
from tests.accounts.forms import PASSWORD, authenticator_code, sign_in, sign_up, who

pytestmark = pytest.mark.django_db


@pytest.fixture
def recovery_codes(client):
    """Those of Zoë, who has a confirmed address and has just set up two-factor in `client`."""
    sign_up("Zoë", client)
    EmailAddress.objects.create(user=User.objects.get(), email="zoe@example.org", verified=True, primary=True)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = re.search(r"readonly>(\w+)<", client.get("/accounts/2fa/totp/activate/").text)[1]
    page = client.post("/accounts/2fa/totp/activate/", {"code": authenticator_code(secret)}, follow=True).text
    assert "if you lose your authenticator app" in page
    return re.findall(r"\b\d{8}\b", page.split("<textarea")[1].split("</textarea")[0])


def test_the_pages_say_what_recovery_codes_are_for(client, recovery_codes):
    assert "When signing in asks for a code, type one of these" in client.get("/accounts/2fa/").text
    other = Client()
    page = other.get(sign_in("Zoë", other).url).text
    assert "recovery codes works here too" in page and "turn_off_two_factor" in page


def test_nothing_but_the_password_opens_a_sensitive_change(recovery_codes, settings):
    settings.SENDS_EMAIL = True
    finder = Client()
    sign_in("Zoë", finder)
    finder.post("/accounts/2fa/authenticate/", {"code": recovery_codes[0]})
    finder.post("/accounts/reauthenticate/code/", {"email": "zoe@example.org", "recipient": "zoe@example.org"})
    finder.post("/accounts/2fa/reauthenticate/", {"code": recovery_codes[1]})
    assert not OutgoingMail.objects.exists()
    assert "/code/" not in finder.get("/accounts/reauthenticate/").text
    sensitive = ["/account/delete/", "/accounts/2fa/totp/deactivate/", "/accounts/2fa/recovery-codes/"]
    assert {finder.get(path).url.split("?")[0] for path in sensitive} == {"/accounts/reauthenticate/"}
    finder.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert {finder.get(path).status_code for path in sensitive} == {200}


def test_the_operator_lets_in_someone_who_has_lost_the_app_and_the_codes(recovery_codes, settings):
    settings.SENDS_EMAIL = True
    call_command("turn_off_two_factor", " ZOË ", stdout=StringIO())
    browser = Client()
    sign_in("Zoë", browser)
    assert "has turned off your two-factor" in browser.get("/rules/", headers={"Accept": "text/html"}).text
    assert (who(browser).name, Authenticator.objects.count()) == ("Zoë", 0)
    entry = AuditEntry.objects.get()
    assert (entry.actor, entry.subject.name, entry.note) == (None, "Zoë", "Two-factor was turned off.")
    assert "turned off two-factor for your account, Zoë" in OutgoingMail.objects.get(to="zoe@example.org").body
    for name, reason in [("Zoë", "does not have two-factor on"), ("Nobody", "No account is named")]:
        with pytest.raises(CommandError, match=reason):
            call_command("turn_off_two_factor", name)
