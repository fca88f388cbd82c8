from intents.web.urls import (
    conversing,
    documents,
    editing,
    entering,
    evaluating,
    inbox,
    moving,
    operating,
    people,
    public,
    reviewing,
    training,
)

urlpatterns = [
    *conversing.urlpatterns,
    *documents.urlpatterns,
    *editing.urlpatterns,
    *entering.urlpatterns,
    *evaluating.urlpatterns,
    *inbox.urlpatterns,
    *moving.urlpatterns,
    *operating.urlpatterns,
    *people.urlpatterns,
    *public.urlpatterns,
    *reviewing.urlpatterns,
    *training.urlpatterns,
]
