"""Screens that ask or show one thing, over another screen."""
