"""The page that takes a game played elsewhere, to replay and review it, and for an account to keep it."""

from pathlib import Path
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST

from accounts.identity import player_of
from accounts.models import Player
from games.writing import open_table
from hearts.notation import MAX_BYTES, NotationError, Record, decode_text, parse_record
from hearts.refusal import Refusal
from hearts.shuffle import CHAIN_LENGTH
from replays.models import SavedImport
from replays.pages.asking import viewer_of
from replays.pages.viewer import render_viewer
from replays.reviewing.serving import review_json
from replays.timeline import Timeline, opening_for
from web.limits import Limit, client_of
from web.refusals import status_of
from web.words import say

IMPORTS = Limit("import", "30/minute", "That is a lot of imports. Try again in a minute.")
SAVES = Limit("save", "30/hour", "You have saved a lot of games. Try again in an hour.")
EXAMPLE = Path(__file__).with_name("example.txt").read_text(encoding="utf-8")


class ImportForm(forms.Form):
    record = forms.CharField(
        label=gettext_lazy("Paste the record"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 11, "spellcheck": "false", "autocapitalize": "off", "autocomplete": "off"}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or choose a file"), required=False, help_text=gettext_lazy("A text file of up to 1 MB.")
    )
    save = forms.BooleanField(label=gettext_lazy("Save it to my games, with a link to share"), required=False)

    def clean(self) -> dict[str, Any]:
        """A file takes the place of the text, so that a mistake in it can be put right on the page."""
        if file := self.cleaned_data.get("file"):
            try:
                self.cleaned_data["record"] = decode_text(file.read(MAX_BYTES + 1))
            except Refusal as refusal:
                self.add_error("file", say(refusal.message))
            else:
                self.data = {"record": self.cleaned_data["record"], "save": self.cleaned_data["save"]}
        if not self.errors and not self.cleaned_data["record"].strip():
            self.add_error("record", gettext("Paste a record, or choose a file."))
        return self.cleaned_data


@require_http_methods(["GET", "HEAD", "POST"])
def import_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form_page(request, ImportForm(initial={"record": EXAMPLE if "example" in request.GET else ""}))
    form = ImportForm(request.POST, request.FILES)
    if not form.is_valid():
        return _form_page(request, form, 400)
    try:
        return _import(request, form.cleaned_data["record"], form.cleaned_data["save"])
    except Refusal as refusal:
        form.add_error("record", say(refusal.message))
        return _form_page(request, form, status_of(refusal), refusal.line if isinstance(refusal, NotationError) else 0)


@require_POST
def delete_import(request: HttpRequest, table: str) -> HttpResponse:
    """The names go, and with them the only way to open the game. A try of one of its hands has its own copy."""
    deleted, _ = SavedImport.objects.filter(table_id=table, owner=viewer_of(request)).delete()
    if not deleted:
        raise Refusal("no_table", "You have no saved game at this address.")
    messages.success(request, gettext("The game is deleted."))
    return redirect("replays")


def read_posted(request: HttpRequest, text: str) -> Record:
    """A record may be as long as a match can be."""
    IMPORTS.count(client_of(request))
    return parse_record(text, most_hands=CHAIN_LENGTH)


def save_import(record: Record, owner: Player | None) -> str:
    if owner is None or owner.is_guest:
        raise Refusal("forbidden", "Saving a game takes an account. You can review it without one.")
    SAVES.count(owner.id)

    def save(table: str) -> None:
        SavedImport.objects.create(table_id=table, owner=owner, names=record.players, changes=record.changes)

    return open_table(opening_for(record, owner.id), alongside=save)


def _import(request: HttpRequest, text: str, save: bool) -> HttpResponse:
    if text.lstrip().startswith('{"game":'):
        raise Refusal("notation", "This is a game's JSON events. To import the game, download it as notation.")
    record = read_posted(request, text)
    if save:
        table = save_import(record, player_of(request))
        messages.success(request, gettext("Saved. Anyone who has this page's link can watch it."))
        return redirect("replay", table)
    timeline = Timeline.of_record(record)
    return render_viewer(request, timeline, review=review_json(timeline, client_of(request)), record_text=text)


def _form_page(request: HttpRequest, form: ImportForm, status: int = 200, line: int = 0) -> HttpResponse:
    return render(request, "exchange/import.html", {"form": form, "line": line}, status=status)
