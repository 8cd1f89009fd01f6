"""Simulated players, who play whole campaigns under the bot."""
