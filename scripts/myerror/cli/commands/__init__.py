"""The commands, a module for each family. No module here imports another."""
