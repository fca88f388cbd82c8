"""The small networks that the parser is compared with. They are never served."""
