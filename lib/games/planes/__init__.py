"""The screens that Jets and Biplanes share."""
