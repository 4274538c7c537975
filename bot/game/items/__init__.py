"""Items and Credits."""
