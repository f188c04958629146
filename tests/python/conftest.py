import pytest

from targets import HAS_GPU, NAMES, Target


def _serve(name):
    target = Target(name)
    if target.package != "jax":
        yield target
        return
    target.module.config.update("jax_enable_x64", True)
    yield target
    target.module.config.update("jax_enable_x64", False)


@pytest.fixture(params=NAMES)
def target(request):
    yield from _serve(request.param)


@pytest.fixture(params=[name for name in NAMES if "jax" not in name])
def writable(request):
    """A target whose arrays can be an `out`."""
    yield from _serve(request.param)


@pytest.fixture(params=["cpu", "cuda"])
def c_library(request):
    if request.param == "cuda" and not HAS_GPU:
        pytest.skip("there is no GPU")
    return request.param
