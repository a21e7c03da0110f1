"""The one place that touches PyMuPDF, pikepdf, pdfminer, exiftool and pyHanko."""
