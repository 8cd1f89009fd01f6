"""The rules, as pure functions of their inputs, the tables and the dice."""
