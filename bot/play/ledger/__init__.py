"""The one set of books for creatures: who holds them, and what has become of each."""
