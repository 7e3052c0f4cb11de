import vfs

VfsFat = vfs.VfsFat
mount = vfs.mount
