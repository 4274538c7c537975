"""What the tests share: loaded dice, a simulated server, and direct access to the use cases."""
