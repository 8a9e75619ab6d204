"""Whether the plugin is alive. Imports nothing else of ours, because a copy of it outlives the plugin."""
