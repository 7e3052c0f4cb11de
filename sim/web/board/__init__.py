"""What runs on the browser's MicroPython beside the firmware. Each file goes in its lib/."""
