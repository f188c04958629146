"""What code outside _torch must know of torch.compile."""

import sys


def is_compiling() -> bool:
    """Whether torch.compile is reading this code, instead of Python running it."""
    return "torch" in sys.modules and sys.modules["torch"].compiler.is_dynamo_compiling()
