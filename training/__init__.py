"""Self-play training of the bot's networks. It needs torch, and nothing else in the project imports it."""
