"""Samples of a graph's neighbourhoods, links and walks. docs/python-graphs.md is the manual."""

from ._graph import Graph as Graph
from ._samples import Batch as Batch
from ._samples import Block as Block
from ._samples import LinkBatch as LinkBatch
from ._samples import random_walks as random_walks
from ._samples import sample_blocks as sample_blocks
from ._samples import sample_links as sample_links
from ._samples import sample_neighbors as sample_neighbors
