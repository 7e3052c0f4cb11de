"""A handheld's store on the desktop: reading it, backing it up and filling it."""
