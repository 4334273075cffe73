import email
import email.policy
import re
from queue import Queue

import pytest
from aiosmtpd.controller import Controller
from playwright.sync_api import expect

from tests.accounts.forms import PASSWORD
from tests.support.browsers import PHONE, axe_violations
from tests.support.services import free_port


class Mailbox(Queue):
    async def handle_DATA(self, server, session, envelope):
        self.put(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def next_link(self, subject):
        message = self.get(timeout=60)
        assert (message["To"], message["From"]) == ("ada@example.org", "moon@example.org")
        assert subject in message["Subject"]
        return re.search(r"http://\S+", message.get_content())[0]


@pytest.fixture
def smtp():
    controller = Controller(Mailbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=60)
    controller.start()
    yield controller
    if controller.server:
        controller.stop()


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


@pytest.mark.once
def test_confirming_an_address_and_resetting_a_password_by_mail(new_server, new_page, smtp):
    server = new_server(EMAIL_URL=f"smtp://127.0.0.1:{smtp.port}", EMAIL_FROM="moon@example.org")
    page, forgetful, new = new_page(), new_page(PHONE), "a new secret for the moon"
    sign_up(page, server, "Ada")
    page.goto(smtp.handler.next_link("Confirm"))
    press(page, "Confirm")
    page.goto(f"{server.url}/accounts/email/")
    expect(page.get_by_text("Confirmed", exact=True)).to_be_visible()
    assert axe_violations(page) == []

    unknown = ask_for_reset(forgetful, server, "nobody@example.org")
    assert ask_for_reset(forgetful, server, "ADA@example.org") == unknown
    link = smtp.handler.next_link("Password Reset")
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
    assert server.errors() == []

    smtp.stop()
    sign_up(page, server, "Ben")
    expect(page.get_by_text("The email could not be sent")).to_be_visible()
    expect(page.get_by_text("You are signed in as Ben")).to_be_visible()
