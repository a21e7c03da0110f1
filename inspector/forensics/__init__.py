"""One file's dossier: its timeline, its hidden content and copies of what it holds."""
