"""Each rule of layers.py refuses a tree that breaks it."""

import unittest

from layers import problems


def check(includes):
    headers = {
        header: "".join(f"#include <{name}>\n" for name in names)
        for header, names in includes.items()
    }
    return list(problems(headers))


class Layers(unittest.TestCase):
    def test_a_layer_may_use_itself_and_earlier_ones(self):
        tree = {
            "detail/base/a.hpp": ["cuda/std/cstdint"],
            "detail/math/a.hpp": ["thrand/detail/base/a.hpp"],
            "detail/math/tables/b.hpp": ["thrand/detail/math/a.hpp"],
            "math.hpp": ["thrand/detail/math/tables/b.hpp", "cuda/std/bit"],
        }
        self.assertEqual(check(tree), [])

    def test_a_later_layer_is_refused_also_through_a_public_header(self):
        tree = {
            "detail/runtime/a.hpp": ["thrand/views/b.hpp"],
            "views/b.hpp": ["thrand/detail/views/c.hpp"],
            "detail/views/c.hpp": [],
        }
        chain = "detail/runtime/a.hpp -> views/b.hpp -> detail/views/c.hpp"
        self.assertEqual(check(tree), [f"reaches a later layer: {chain}"])

    def test_a_cycle_within_one_layer_is_refused(self):
        tree = {
            "detail/keys/a.hpp": ["thrand/detail/keys/b.hpp"],
            "detail/keys/b.hpp": ["thrand/detail/keys/a.hpp"],
        }
        [problem] = check(tree)
        self.assertIn("a cycle: detail/keys/", problem)

    def test_a_header_needs_a_layer(self):
        for header in ("detail/loose.hpp", "detail/new/a.hpp"):
            self.assertEqual(check({header: []}), [f"in no layer: {header}"])

    def test_an_include_must_exist(self):
        self.assertEqual(
            check({"error.hpp": ["thrand/gone.hpp"]}), ["no such header: error.hpp -> gone.hpp"]
        )

    def test_a_relative_include_is_refused(self):
        [problem] = problems({"detail/base/a.hpp": '#include "../graph/b.hpp"'})
        self.assertIn("as <thrand/...>", problem)

    def test_a_public_header_has_a_last_layer(self):
        tree = {"views/a.hpp": ["thrand/detail/graph/b.hpp"], "detail/graph/b.hpp": []}
        self.assertEqual(check(tree), ["reaches a later layer: views/a.hpp -> detail/graph/b.hpp"])

    def test_a_wrong_include_is_named_once(self):
        tree = {
            "detail/math/a.hpp": ["thrand/detail/base/b.hpp"],
            "detail/base/b.hpp": ["thrand/detail/graph/c.hpp"],
            "detail/graph/c.hpp": [],
        }
        self.assertEqual(len(check(tree)), 1)

    def test_public_folders_keep_their_order(self):
        tree = {"memory/a.hpp": ["thrand/random/b.hpp"], "random/b.hpp": []}
        self.assertEqual(
            check(tree), ["reaches a later public folder: memory/a.hpp -> random/b.hpp"]
        )

    def test_the_core_takes_no_thrust_container_or_stream(self):
        for other in ("thrust/version.h", "vector", "string", "cuda/stream_ref"):
            tree = {"random/key.hpp": ["thrand/detail/keys/a.hpp"], "detail/keys/a.hpp": [other]}
            chain = "random/key.hpp -> detail/keys/a.hpp"
            self.assertEqual(check(tree), [f"the core includes <{other}>: {chain}"])
        tree = {"random/key.hpp": ["thrand/detail/runtime/a.hpp"], "detail/runtime/a.hpp": []}
        [problem] = check(tree)
        self.assertIn("the core reaches a later layer", problem)


if __name__ == "__main__":
    unittest.main()
