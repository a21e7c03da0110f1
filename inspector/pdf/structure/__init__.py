"""The file around the pages: objects, streams, the page tree, actions and attachments."""
