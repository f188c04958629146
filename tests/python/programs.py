"""Builds and runs C and C++ against the installed package."""

import subprocess

import thrand
from targets import CUDA_HOME, cuda_includes


def run_program(source, folder, library="cpu"):
    if source.suffix == ".c":
        libraries = thrand.get_library_dir()
        command = ["cc", "-std=c99", "-pedantic", source, f"-L{libraries}", f"-lthrand_{library}"]
        command.append(f"-Wl,-rpath,{libraries}")
        if library == "cuda":
            command += ["-DON_GPU", f"-isystem{CUDA_HOME}/include", f"-L{CUDA_HOME}/lib64"]
            command += ["-lcudart", f"-Wl,-rpath,{CUDA_HOME}/lib64"]
    else:
        command = ["c++", "-std=c++20", "-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP", source]
        command += [flag.replace("-I", "-isystem", 1) for flag in cuda_includes()]
    program = folder / source.name.replace(".", "_")
    flags = ["-Wall", "-Wextra", "-Werror", f"-I{thrand.get_include()}", "-o", program]
    subprocess.run([*command, *flags], check=True)
    return subprocess.run([program], check=True, stdout=subprocess.PIPE).stdout
