from intents.services import jobs, sorting


def run(attempt: jobs.Attempt) -> None:
    sorting.run(attempt.job.domain)
    attempt.finish({})
