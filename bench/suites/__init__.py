"""A suite is a module with `run(sets: Path, scratch: Path) -> Iterator[Figure]`."""
