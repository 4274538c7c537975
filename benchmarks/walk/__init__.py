"""Every command, suggestion, screen and direction, in a new campaign and in a large one."""
