"""The tree against pymerkle, an independent implementation, and its proofs against RFC 6962."""

from hypothesis import given
from hypothesis import strategies as st
from pymerkle import InmemoryTree

from tiltmeter_dagster.store.transparency import merkle

LEAVES = st.lists(st.binary(max_size=8), min_size=1, max_size=70, unique=True)
WRONG = bytes(32)


def their_tree(leaves):
    tree = InmemoryTree(algorithm="sha256")
    for data in leaves:
        tree.append_entry(data)
    return tree


def altered(path):
    yield [*path, WRONG]
    for at in range(len(path)):
        yield [*path[:at], WRONG, *path[at + 1 :]]
        yield path[:at] + path[at + 1 :]


def test_every_small_tree_has_pymerkles_root_and_paths():
    leaves = [bytes([number]) for number in range(34)]
    theirs = their_tree(leaves)
    assert merkle.root([]) == their_tree([]).get_root()
    for size in range(1, len(leaves) + 1):
        assert merkle.root(leaves[:size]) == theirs.get_root(size)
        for index in range(size):
            # pymerkle counts from one, and begins a path with the leaf itself.
            assert merkle.inclusion_path(leaves, index, size) == theirs.prove_inclusion(index + 1, size).path[1:]
            path = merkle.consistency_path(leaves, index, size)
            old_root = theirs.get_root(index) if index else merkle.root([])
            assert merkle.proves_consistency(path, index, old_root, size, theirs.get_root(size))


def test_consistency_paths_are_those_of_the_rfcs_example():
    """Section 2.1.3, with its names for the nodes."""
    leaves = [bytes([number]) for number in range(7)]
    spans = {"c": (2, 3), "d": (3, 4), "g": (0, 2), "i": (4, 6), "j": (6, 7), "k": (0, 4), "l": (4, 7)}
    node = {name: their_tree(leaves[start:stop]).get_root() for name, (start, stop) in spans.items()}
    for old_size, names in ((3, "cdgl"), (4, "l"), (6, "ijk"), (7, "")):
        assert merkle.consistency_path(leaves, old_size, 7) == [node[name] for name in names]


@given(LEAVES, st.integers(0, 1000))
def test_an_inclusion_proof_holds_for_its_leaf_and_nothing_else(leaves, pick):
    size, root = len(leaves), their_tree(leaves).get_root()
    path, data = merkle.inclusion_path(leaves, index := pick % size, size), leaves[pick % size]
    assert merkle.proves_inclusion(path, data, index, size, root)
    assert not merkle.proves_inclusion(path, data + b"!", index, size, root)
    assert not any(merkle.proves_inclusion(path, data, other, size, root) for other in (index - 1, index + 1))
    assert not any(merkle.proves_inclusion(other, data, index, size, root) for other in altered(path))


@given(LEAVES, st.integers(0, 1000))
def test_a_consistency_proof_holds_for_its_two_roots_and_no_others(leaves, pick):
    size, old_size, tree = len(leaves), 1 + pick % len(leaves), their_tree(leaves)
    old, new, path = tree.get_root(old_size), tree.get_root(), merkle.consistency_path(leaves, old_size, size)
    assert merkle.proves_consistency(path, old_size, old, size, new)
    assert not merkle.proves_consistency(path, old_size, WRONG, size, new)
    assert not merkle.proves_consistency(path, old_size, old, size, WRONG)
    assert not merkle.proves_consistency(path, size + 1, old, size, new)
    assert not any(merkle.proves_consistency(other, old_size, old, size, new) for other in altered(path))
