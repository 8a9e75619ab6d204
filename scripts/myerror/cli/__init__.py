"""The command line: arguments, text and HTML."""
