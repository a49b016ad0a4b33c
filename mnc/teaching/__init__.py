"""The instructor's side: demos, the site, handouts and marking."""
