"""The site's second page, "Get one for the table": the print kits, and a UF2 for each board."""
