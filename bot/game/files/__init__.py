"""Characters and campaigns as files, to export and import."""
