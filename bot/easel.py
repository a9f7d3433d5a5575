"""Draws pictures off the event loop, one at a time."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot import pictures

# The C library keeps each thread's freed memory for that thread, which for pictures is megabytes.
# And in the loop's own pool, a run on pictures would hold up the loading of snapshots.
_painter = ThreadPoolExecutor(1, "pictures")


async def draw(block: pictures.Drawing) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_painter, pictures.draw, block)
