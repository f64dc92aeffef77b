from corpus.models import Line


def test_status_counts_what_can_be_searched(db, client, dictionary):
    answer = client.get("/api/status").json()
    assert answer["ready"]
    assert answer["words"] == len(dictionary)
    assert answer["lines"] == Line.objects.count() > 200


def test_health_names_each_part(site):
    answer = site.get("/health")
    assert answer.json() == {"database": True, "queue": True, "worker": True, "index": True}
    assert answer.status_code == 200
