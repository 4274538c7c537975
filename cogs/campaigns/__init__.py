"""Starting campaigns, their settings and table cards, and /forget-me."""
