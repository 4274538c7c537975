"""The stored state of a campaign. Defining a kind of document is what registers it."""
