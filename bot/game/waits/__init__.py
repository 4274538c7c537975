"""What all waits share: deadlines, reminders, claims and standing orders."""
