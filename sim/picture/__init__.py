"""`tallyho replay --picture`: a whole match in one image."""
