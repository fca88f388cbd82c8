from intents.web.urls import conversing, documents, editing, entering, moving, reviewing, training

urlpatterns = [
    *conversing.urlpatterns,
    *documents.urlpatterns,
    *editing.urlpatterns,
    *entering.urlpatterns,
    *moving.urlpatterns,
    *reviewing.urlpatterns,
    *training.urlpatterns,
]
