"""The compiled loops of the hypergraph algorithms."""
