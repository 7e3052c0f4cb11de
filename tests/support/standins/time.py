from chip import sleep  # noqa: F401
