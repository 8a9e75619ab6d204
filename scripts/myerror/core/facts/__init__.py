"""Facts: what an error, the disk or the shipped table proves, with no fix. Most use the kinds in `mistakes/`.

A kind that only facts have is a file here, and a row of `FACT_KINDS` in `mistakes/__init__.py`.
"""
