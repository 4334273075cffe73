"""allauth's page of email addresses, which by itself says nothing when a button can't do its job."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.views import EmailView
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from accounts.models import OutgoingMail


class EmailPage(EmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "action_add" not in request.POST:
            addresses = {address.email: address for address in EmailAddress.objects.filter(user=request.user)}
            address = addresses.get(request.POST.get("email", "").lower())
            if address is None:
                messages.warning(request, gettext("That address is no longer on your account."))
                return redirect("account_email")
            if address.verified and "action_send" in request.POST:
                messages.success(request, gettext("That address is already confirmed."))
                return redirect("account_email")
        response: HttpResponse = super().post(request, *args, **kwargs)
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        delayed = OutgoingMail.objects.filter(user=self.request.user, failures__gt=0).exists()
        return {**super().get_context_data(**kwargs), "delayed": delayed}
