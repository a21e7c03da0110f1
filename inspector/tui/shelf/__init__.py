"""The library, as a list of its books."""
