"""Bad Apple: ten skills, a pool of Effort, and experience kept by skill."""
