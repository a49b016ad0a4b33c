"""The compiled loops of this topic. The files one folder up say what they compute."""
