"""Steps that the models are built from. None is a model itself."""
