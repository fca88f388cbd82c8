from intents.services import jobs


def run(attempt: jobs.Attempt) -> None:
    raise NotImplementedError
