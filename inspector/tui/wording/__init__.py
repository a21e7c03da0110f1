"""Every word that the app itself puts on the screen. A translation replaces this package.

Findings, advice and errors are worded by the core, as they are on the command line.
"""

APP_NAME = "Archive Inspector"
