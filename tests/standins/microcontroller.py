from chip import nvm  # noqa: F401
