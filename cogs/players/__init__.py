"""The party's card, its buttons, and how a trip ends."""
