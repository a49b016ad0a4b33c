"""One module per source, each with its parser, its stand-in and a ``DATASETS`` table."""
