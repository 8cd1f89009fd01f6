"""One function per action: check who asks, read, apply a rule, write, return an outcome."""
