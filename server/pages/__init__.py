"""Where each HTTP request is served, so that none holds up a table."""
