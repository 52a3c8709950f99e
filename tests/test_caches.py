import pytest

from streamer.caches import LruCache, TtlCache


@pytest.mark.parametrize("cache", [LruCache(2), TtlCache(2, 60)], ids=["lru", "ttl"])
def test_a_cache_is_bounded_and_never_prints_its_entries(cache):
    for name in ("Ada", "Ines", "Betty"):
        cache[name] = name
    assert set(cache) == {"Ines", "Betty"}
    assert "Betty" not in f"{cache} {cache!r}"
