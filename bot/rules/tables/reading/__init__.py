"""Reading tables as GMs keep them. What cannot be read for certain is refused."""
