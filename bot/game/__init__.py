"""Use cases: who may do what, each in one transaction. Nothing here knows Discord."""
