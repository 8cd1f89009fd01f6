"""The actions that users can ask for, and the engine that runs and commits them."""
