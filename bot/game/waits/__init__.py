"""What all waits share: deadlines, reminders, unsent messages and standing orders."""
