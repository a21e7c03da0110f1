"""Learns how the whole book is set."""
