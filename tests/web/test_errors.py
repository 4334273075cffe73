import pytest
from django.test import Client

from web.refusals import forbidden, server_error

pytestmark = pytest.mark.django_db


def is_ours(answer, status, heading):
    return answer.status_code == status and f"<h1>{heading}</h1>" in answer.text and "home page" in answer.text


def test_a_missing_page(client):
    assert is_ours(client.get("/no/such/page/"), 404, "No such page")


def test_an_unknown_host_is_refused_before_there_is_a_session(client):
    assert is_ours(client.get("/", headers={"Host": "elsewhere.example"}), 400, "A misdeal")


def test_a_form_from_another_site():
    assert is_ours(Client(enforce_csrf_checks=True).post("/"), 403, "The form has expired")


def test_a_page_that_is_not_allowed(client):
    assert is_ours(forbidden(client.get("/rules/").wsgi_request, Exception()), 403, "Not your cards")


def test_a_server_error_needs_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert is_ours(server_error(rf.get("/")), 500, "We dropped the cards")
