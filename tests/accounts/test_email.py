"""Mail through a whole server: its pages, its worker, and a mail server with TLS and a password."""

import socket

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import OutgoingMail
from tests.accounts.forms import PASSWORD
from tests.accounts.mail_server import MailServer
from tests.support.browsers import PHONE, axe_violations
from tests.support.services import wait_until


@pytest.fixture
def smtp(tmp_path):
    server = MailServer(tmp_path).start()
    yield server
    server.stop()


def press(page, name):
    assert axe_violations(page) == []
    page.get_by_role("main").get_by_role("button", name=name).click()


def sign_up(page, server, name):
    page.goto(f"{server.url}/accounts/signup/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Email").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign up")


def ask_for_reset(page, server, address):
    page.goto(f"{server.url}/accounts/login/")
    page.get_by_role("link", name="Forgot your password?").click()
    page.get_by_label("Email").fill(address)
    press(page, "Send the link")
    return page.get_by_role("main").inner_text()


def test_confirming_an_address_and_resetting_a_password_by_mail(new_server, new_page, smtp):
    server = new_server(EMAIL_URL=smtp.url, EMAIL_FROM="moon@example.org", SSL_CERT_FILE=str(smtp.certificate))
    page, forgetful, new = new_page(), new_page(PHONE), "a new secret for the moon"
    sign_up(page, server, "Ada")
    page.goto(smtp.next_link("Confirm"))
    press(page, "Confirm")
    page.goto(f"{server.url}/accounts/email/")
    expect(page.get_by_text("Confirmed", exact=True)).to_be_visible()
    assert axe_violations(page) == []

    unknown = ask_for_reset(forgetful, server, "nobody@example.org")
    assert ask_for_reset(forgetful, server, "ADA@example.org") == unknown
    link = smtp.next_link("Password Reset")
    forgetful.goto(link)
    for field in forgetful.get_by_label("New Password").all():
        field.fill(new)
    press(forgetful, "Change the password")
    forgetful.get_by_role("link", name="Sign in").click()
    forgetful.get_by_label("Username").fill("ada")
    forgetful.get_by_label("Password").fill(new)
    press(forgetful, "Sign in")
    expect(forgetful.get_by_text("You are signed in as Ada")).to_be_visible()
    forgetful.goto(link)
    expect(forgetful.get_by_role("link", name="Get a new link")).to_be_visible()
    page.goto(f"{server.url}/accounts/email/")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert smtp.received.get(timeout=60)["From"] == "moon@example.org"  # the notice of the reset
    wait_until(lambda: not OutgoingMail.objects.exists())

    # A mail server that hangs holds up no page, and what it has not taken outlives a crash.
    smtp.stop()
    with socket.create_server(("127.0.0.1", smtp.port)) as silent:
        sign_up(page, server, "Ben")
        expect(page.get_by_text("We will send a link to ben@example.org")).to_be_visible()
        silent.settimeout(60)
        with silent.accept()[0]:
            server.kill()
    smtp.start()
    OutgoingMail.objects.update(due=timezone.now())  # in place of the wait for the dead worker's claim to end
    server.start()
    ask_for_reset(new_page(), server, "nobody@example.org")  # and of the wait for the periodic task
    assert smtp.next_link("Confirm", to="ben@example.org")
    assert (server.errors(), "example.org" in server.log()) == ([], False)
