"""Reading the journal, and undoing what is in it."""
