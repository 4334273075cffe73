"""Puts messages into words, for a page, a socket or a terminal. No Django."""
