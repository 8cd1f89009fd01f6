"""The campaign itself: its seat, its options, and its data going in and out."""
