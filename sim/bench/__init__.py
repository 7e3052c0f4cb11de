"""The measurements behind `tallyho bench`."""
