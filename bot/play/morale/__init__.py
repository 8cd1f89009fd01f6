"""Morale checks, asked for or fallen due."""
