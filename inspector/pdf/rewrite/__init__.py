"""Writes changed copies of a PDF. Nothing here touches the original."""
