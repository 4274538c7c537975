"""What only Adventurer has: rolling a life."""
