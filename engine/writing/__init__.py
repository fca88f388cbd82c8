"""What can be told to an author as they type, from counts that follow each edit without training."""
