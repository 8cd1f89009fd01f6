"""The subjects: all that users can ask for, as actions."""
