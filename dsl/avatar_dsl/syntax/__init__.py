"""Text in three syntaxes, read to one kind of `Document`. Nothing here knows which values are valid."""
