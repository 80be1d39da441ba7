"""Read a download, and find out whose work each file is."""
