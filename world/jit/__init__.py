"""Compiles the kernels with numba, and keeps their machine code."""
