"""Running a server's campaigns: starting them, their settings, and erasing a member."""
