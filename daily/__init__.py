"""The daily deal: everyone plays the same four hands, from the same seat, against the same bots."""
