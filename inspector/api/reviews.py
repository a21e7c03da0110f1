"""Reviews."""

from inspector.files.reviews import load_reviews, save_review
from inspector.model.review import Review

__all__ = ["Review", "load_reviews", "save_review"]
