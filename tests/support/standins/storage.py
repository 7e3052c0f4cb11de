import vfs

VfsFat = vfs.VfsFat


def mount(volume, path, readonly):
    vfs.mount(volume, path, readonly=readonly)
