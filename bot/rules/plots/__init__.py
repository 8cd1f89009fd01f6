"""A hex up close: its 88 plots, and the ground on each."""
