"""What goes on a drive: stripping, compiling, and copying it there."""
