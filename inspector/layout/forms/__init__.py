"""Puts a form's answers into the page's text, each beside its label. The method is in docs/forms.md."""

from inspector.layout.forms.answers import with_answers

__all__ = ["with_answers"]
