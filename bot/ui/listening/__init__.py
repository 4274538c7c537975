"""From ordinary messages to the game: hearing posts, and finding those that were missed."""
