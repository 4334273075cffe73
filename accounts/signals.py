"""How higher apps take part in exporting and deleting a player. Each signal is sent with `player`."""

from django.dispatch import Signal

# A receiver returns a dict of named sections for the download, such as {"chat": [...]}. A section is JSON data
# (dates allowed), or an iterable of it. An iterator is sent an item at a time.
exporting = Signal()

# Sent in the deletion's transaction, before anything is erased. A receiver erases what its app holds of the player,
# or raises a `Refusal` to call the deletion off.
erasing = Signal()
