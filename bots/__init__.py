"""A seat's view in, a card out, with no Django."""
