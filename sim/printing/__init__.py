"""The print kit: templates, bases, cards and rules sheets, drawn to scale in a PDF."""
