import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts.models import Bar, Block, Player, User
from games import log
from games.models import Sitting
from tests.accounts.forms import PASSWORD, authenticator_code, sign_in, sign_up, who
from tests.support.matches import open_match, play_on
from tests.support.people import account, guest

pytestmark = pytest.mark.django_db


def tables_of(player):
    return set(Sitting.objects.filter(player=player).values_list("table", flat=True))


def test_signing_up_out_and_in_again(client):
    assert sign_up("Éva Lu", client).url == "/"
    player = who(client)
    assert (player.name, player.is_guest) == ("Éva Lu", False)
    client.post("/accounts/logout/")
    assert who(client) is None
    assert "not correct" in sign_in("Éva Lu", client, "wrong").text
    sign_in("  éVA   lu ", client)
    assert who(client) == player


@pytest.mark.parametrize("password", ["short", "password123", "adalovelace"])
def test_a_weak_password_is_refused(password):
    assert sign_up("AdaLovelace", password=password).context["form"].errors.keys() == {"password1"}
    assert not Player.objects.exists()


def test_a_guest_who_signs_up_is_the_same_player_in_the_same_seat():
    person = guest()
    person.client.post("/account/name/", {"name": "Ada"})
    table = open_match("solo", ["casual", "casual", person.id, "casual"])
    sign_up("Ada", person.client)
    assert who(person.client) == Player.objects.get(user__username="Ada") == person.player
    assert log.load(table).seat_of(person.id) == 2


def test_a_guest_who_signs_in_brings_games_seats_blocks_and_bars():
    sign_up("Ada")
    ada, person, pest = Player.objects.get(), guest(), guest()
    person.client.post("/account/name/", {"name": "Visitor"})
    finished, running = (open_match("solo", [person.id, "casual", "casual", "casual"]) for _ in range(2))
    play_on(finished)
    Block.objects.create(player=person.player, blocked=pest.player)
    Bar.objects.create(player=person.player, barred_from="chat", until=timezone.now() + timedelta(1), reason="Rude")
    sign_in("Ada", person.client)
    assert who(person.client) == ada
    assert tables_of(ada) == {finished, running}
    assert log.load(running).seat_of(ada.id) == 0
    assert (ada.blocks.get().blocked, ada.bars.get().reason) == (pest.player, "Rude")
    assert sign_up("Visitor").status_code == 302


def test_signing_in_never_gives_two_seats_at_a_table():
    sign_up("Ada")
    ada, person = Player.objects.get(), guest()
    table = open_match("private", [ada.id, person.id, "casual", "casual"])
    sign_in("Ada", person.client)
    assert log.load(table).people == [ada.id]


def test_a_copy_of_the_guests_cookie_is_nobody_after_they_sign_up():
    person, thief = guest(), Client()
    thief.cookies["sessionid"] = person.session_key
    sign_up("Ada", person.client)
    assert who(thief) is None


def test_guessing_a_password_is_cut_short_however_the_name_is_spelt():
    sign_up("Ada")
    for name in ("Ada", "ada", "Ádá", "a_d_a", "ADA"):
        sign_in(name, password="wrong")
    assert "Too many failed" in sign_in("A da").text


def test_signing_up_is_rate_limited():
    answers = [sign_up(f"Player{number}") for number in range(21)]
    assert [answer.status_code for answer in answers] == [302] * 20 + [429]
    assert "Too many tries" in answers[-1].text


def test_changing_the_password_signs_out_other_browsers(client):
    other, new = Client(), "a new secret for the moon"
    sign_up("Ada", client)
    sign_in("Ada", other)
    change = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    assert client.post("/accounts/password/change/", change).url == "/account/"
    assert (who(client).name, who(other)) == ("Ada", None)
    assert (sign_in("Ada").status_code, sign_in("Ada", password=new).status_code) == (200, 302)


def test_two_factor_asks_for_a_code_before_the_guest_is_merged(client):
    sign_up("Ada", client)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = re.search(r"readonly>(\w+)<", client.get("/accounts/2fa/totp/activate/").text)[1]
    codes = client.post("/accounts/2fa/totp/activate/", {"code": authenticator_code(secret)}, follow=True)
    recovery = re.findall(r"\b\d{8}\b", codes.text.split("<textarea")[1])
    assert len(recovery) == 10

    for code in (authenticator_code(secret, 1), recovery[0]):
        person = guest()
        assert sign_in("Ada", person.client).url == "/accounts/2fa/authenticate/"
        person.client.post("/accounts/2fa/authenticate/", {"code": "wrong"})
        assert who(person.client) == person.player
        person.client.post("/accounts/2fa/authenticate/", {"code": code})
        assert who(person.client).name == "Ada"


def test_with_no_mail_server_no_address_is_asked_for(client):
    assert 'name="email"' not in client.get("/accounts/signup/").text
    assert "changepassword" in client.get("/accounts/password/reset/").text


def test_createsuperuser_makes_an_admin_who_can_play(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", "--username=admin", verbosity=0)
    sign_in("admin", client)
    assert who(client).name == "admin"
    assert client.get("/admin/").status_code == 200
    assert client.post("/", {"preset": "standard", "level": "casual"}).status_code == 302


def test_createsuperuser_refuses_a_look_alike():
    account("Ada")
    with pytest.raises(CommandError, match="looks too much like"):
        call_command("createsuperuser", "--noinput", "--username=ÁDA", verbosity=0)
    assert User.objects.count() == 1


def test_the_admin_has_no_door_of_its_own(client):
    """Django's own form would get round two-factor and the rate limits."""
    User.objects.create_superuser("admin", password=PASSWORD)
    answer = client.post("/admin/login/", {"username": "admin", "password": PASSWORD})
    assert (answer.url.startswith("/accounts/login/"), who(client)) == (True, None)
