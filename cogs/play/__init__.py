"""/play: the fronts of the panels, which gather what the features offer."""
