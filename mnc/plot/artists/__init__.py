"""The artists that still pictures and explorers share. Each is built once, and then moved."""
