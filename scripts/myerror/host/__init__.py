"""Claude Code's formats: hook input and transcripts in, replies out."""
