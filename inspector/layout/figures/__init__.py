"""Finds a page's pictures, charts and diagrams. The method is in docs/figures.md."""

from inspector.layout.figures.find import Figure, find_figures
from inspector.layout.figures.template import Template, learn_template

__all__ = ["Figure", "Template", "find_figures", "learn_template"]
