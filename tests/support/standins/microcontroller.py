from chip import nvm  # noqa: F401


def reset():
    raise SystemExit(1)
