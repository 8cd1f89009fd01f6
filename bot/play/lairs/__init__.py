"""Lairs in a campaign: founding, meeting, changing and listing them."""
