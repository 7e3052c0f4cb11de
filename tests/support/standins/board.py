"""A Pico. A pin is its name, and a key's pin is named after the key."""

board_id = "raspberry_pi_pico"
GP4, GP5, GP16 = "sda", "scl", "buzzer"
GP10, GP11, GP12, GP13, GP14, GP15 = "up", "down", "left", "right", "a", "b"
