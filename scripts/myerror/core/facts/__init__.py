"""Facts: what an error, the disk or the shipped table proves, with no fix. Most use the kinds in `mistakes/`.

A kind that only facts have is a file here, named as it is stored, with a class of the same name.
"""
