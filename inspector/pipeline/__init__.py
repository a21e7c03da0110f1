"""Orders the steps for one document of any format."""
