"""Every word that the app itself puts on the screen, in the reader's language.

Each is a `phrase`, whose fields are filled in where it is shown. Findings, advice and errors are worded by the
core, as they are on the command line.
"""

APP_NAME = "Archive Inspector"
