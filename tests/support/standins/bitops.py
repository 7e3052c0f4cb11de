from framebuf import MONO_HLSB, MONO_VLSB, FrameBuffer


def bit_transpose(rows, columns):
    """Eight rows with the leftmost bit highest become columns with the top bit lowest."""
    if len(rows) != len(columns) or len(rows) % 8:
        raise ValueError("the buffers must be of one length, a multiple of 8")
    wide = len(rows)
    FrameBuffer(columns, wide, 8, MONO_VLSB).blit(FrameBuffer(rows, wide, 8, MONO_HLSB), 0, 0)
