"""Tables and monsters, in and out. Every kind of file becomes a `Sheet` before its meaning is read."""
