"""The studio with one more view, which only writes a row: what a chat turn's throughput is compared with."""
