"""Reads error output. Imported only once a call looks like trouble."""
