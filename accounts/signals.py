"""How higher apps take part in exporting and deleting a player. Each signal is sent with `player`."""

from django.dispatch import Signal

# A receiver returns a dict of named sections for the download, such as {"chat": [...]}. A section is JSON data
# (dates allowed), or an iterable of it. An iterator is sent an item at a time.
exporting = Signal()

# Sent in the deletion's transaction, before anything is erased. A receiver raises a `Refusal` if the player may not be
# deleted now. It changes nothing, but may lock the rows that its answer depends on.
checking_deletion = Signal()

# Sent once every check has passed. A receiver erases what its app holds of the player. It never refuses, and must work
# whether or not the other receivers have run.
erasing = Signal()
