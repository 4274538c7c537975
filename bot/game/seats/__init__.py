"""Who is at the table: applications, leaving, recruiting and the agreement."""
