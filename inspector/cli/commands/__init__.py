"""One module per command. Each has a `register(app)`, and imports heavy code only when it runs."""
