"""The players' files, as the commands read them."""
