from chip import reload, ticks_ms  # noqa: F401


class _Runtime:
    serial_bytes_available = 0


runtime = _Runtime()
