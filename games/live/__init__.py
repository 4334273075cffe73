"""Live play: sockets, and the rooms that keep them current."""
