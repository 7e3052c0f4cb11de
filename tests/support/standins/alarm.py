from chip import sleep_memory  # noqa: F401
