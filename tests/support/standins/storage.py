import vfs

VfsFat = vfs.VfsFat


def mount(volume, path, readonly):
    try:  # noqa: SIM105 - MicroPython has no contextlib
        vfs.umount(path)  # as a board has done by itself, if it has reloaded
    except OSError:
        pass
    vfs.mount(volume, path, readonly=readonly)
