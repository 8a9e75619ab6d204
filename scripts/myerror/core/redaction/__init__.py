"""Where the secrets in a text are. Each module finds one kind, as (start, end) spans, with `str` methods alone."""
