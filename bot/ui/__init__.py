"""The framework that faces Discord: the gate, the router, replies, cards, forms and pages."""
