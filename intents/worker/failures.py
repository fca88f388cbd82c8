from intents import storage_errors


def explain(error: Exception) -> str:
    """An unforeseen error, in words for a job's page."""
    match error:
        case _ if storage_errors.is_from_s3(error):
            return storage_errors.AWAY
        case OSError():
            return f"A file could not be read or written: {error.strerror or error}."
        case MemoryError():
            return "The machine ran out of memory. Give it less at a time."
    return (
        f"Something went wrong inside the studio ({type(error).__name__}). The worker's log has the details."
    )
