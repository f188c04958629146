"""Stand-ins for the loaders of PyTorch Geometric. docs/pyg.md is the manual."""

from ._loaders import LinkNeighborLoader as LinkNeighborLoader
from ._loaders import NeighborLoader as NeighborLoader
