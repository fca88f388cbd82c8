from django.http import HttpRequest
from ninja import Router, Schema

from engine.results import Json
from intents import access
from intents.models import Job, Role
from intents.services import jobs

router = Router(tags=["Jobs"])


class JobOut(Schema):
    id: int
    kind: Job.Kind
    state: Job.State
    progress: float
    stage: str
    error: str | None
    result: Json | None

    @staticmethod
    def resolve_error(job: Job) -> str | None:
        return job.error or None


@router.get("/jobs/{id}", response=JobOut, summary="Read a job")
def get_job(request: HttpRequest, id: int) -> Job:
    """Poll it until its state is no longer queued or running."""
    return access.get(request.user, Job, id)


@router.post("/jobs/{id}/cancel", response=JobOut, summary="Cancel a job")
def cancel_job(request: HttpRequest, id: int) -> Job:
    job = access.get(request.user, Job, id, need=Role.EDITOR)
    jobs.cancel(job)
    return job
