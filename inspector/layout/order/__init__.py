"""Reading order: columns, and blocks that go on after a break."""
