"""The language-model pool of `hybrid` mode. It sees classes of value and decoys, never an original."""
