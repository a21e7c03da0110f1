"""Reading an archived book, and quoting from it."""
