"""The documents that several features share."""
