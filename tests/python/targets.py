"""Each framework on each device, behind one interface."""

import importlib.util
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
os.environ["JAX_NUM_CPU_DEVICES"] = "2"

ROOT = Path(__file__).resolve().parents[2]
CUDA_HOME = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
NAMES = ["numpy", "torch-cpu", "torch-gpu", "cupy-gpu", "jax-cpu", "jax-gpu"]
HAS_GPU = shutil.which("nvidia-smi") is not None and os.system("nvidia-smi -L >/dev/null") == 0


def need(name):
    """Imports a target's framework, or skips. THRAND_TARGETS lists those never to skip."""
    package, _, device = name.partition("-")
    if name not in os.environ.get("THRAND_TARGETS", "").split():
        if device == "gpu" and not HAS_GPU:
            pytest.skip("there is no GPU")
        if importlib.util.find_spec(package) is None:
            pytest.skip(f"{package} is not installed", allow_module_level=True)
    return importlib.import_module(package)


def cuda_includes():
    """CCCL's folder and the toolkit's, from NVIDIA's wheels if those are installed."""
    wheels = importlib.util.find_spec("nvidia")
    folders = [Path(p, "cu13/include") for p in wheels.submodule_search_locations] if wheels else []
    folders.append(CUDA_HOME / "include")
    found = next(folder for folder in folders if (folder / "cccl").is_dir())
    return [f"-I{found / 'cccl'}", f"-I{found}"]


@dataclass
class Target:
    name: str

    def __post_init__(self):
        self.module = need(self.name)
        self.package, _, place = self.name.partition("-")
        self.is_gpu = place == "gpu"
        self.device = {
            "numpy": lambda: None,
            "torch": lambda: self.module.device("cuda" if self.is_gpu else "cpu"),
            "cupy": lambda: self.module.cuda.Device(0),
            "jax": lambda: self.module.devices(place)[0],
        }[self.package]()

    def put(self, array):
        array = np.array(array)
        if self.package == "torch":
            return self.module.from_numpy(array).to(self.device)
        if self.package == "jax":
            return self.module.device_put(array, self.device)
        return self.module.asarray(array)

    def get(self, array):
        """Checks whose it is, and where. A bfloat16 comes as the float32 that it equals."""
        if self.package == "torch":
            assert array.device.type == self.device.type
            is_narrow = array.dtype == self.module.bfloat16
            return (array.float() if is_narrow else array).cpu().numpy()
        if self.package == "jax":
            assert array.devices() == {self.device}
            return np.asarray(array, np.float32 if array.dtype.name == "bfloat16" else None)
        assert isinstance(array, self.module.ndarray)
        return array.get() if self.is_gpu else array


def assert_same(found, wanted):
    assert (found.dtype, found.shape) == (wanted.dtype, wanted.shape)
    assert found.tobytes() == wanted.tobytes()
