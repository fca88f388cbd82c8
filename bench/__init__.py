"""Benchmarks: `make bench`. Each module in `suites` measures one part of the product."""
