"""Hides an optional package of jsonschema. It builds parsers for seconds on import, and notebooks do not need them."""

raise ImportError("hidden by navlab, for a faster start")
