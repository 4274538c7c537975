"""Making, changing and importing characters."""
