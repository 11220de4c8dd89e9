"""Tests that a failing /healthz or /metrics logs its cause and keeps it out of the response."""

from django.db import OperationalError

from games.web.health import metrics
from games.web.health.probes import PROBES, Probe


def refuse_connection():
    raise OperationalError("connection refused")


def test_a_failing_probe_logs_its_cause_and_does_not_publish_it(client, monkeypatch, caplog):
    monkeypatch.setitem(PROBES, "database", Probe(refuse_connection))
    response = client.get("/healthz/database")
    assert (response.status_code, response.text) == (503, "database: failing\n")
    [record] = [record for record in caplog.records if record.name == "games.web.health.probes"]
    assert "refuse_connection" in record.getMessage()
    assert (record.exc_info[0], record.repeats) == (OperationalError, True)


def test_metrics_that_cannot_be_read_log_the_cause(client, monkeypatch, caplog, settings):
    settings.METRICS_TOKEN = "a-long-enough-token"
    monkeypatch.setattr(metrics, "render_metrics", refuse_connection)
    response = client.get("/metrics", headers={"Authorization": "Bearer a-long-enough-token"})
    assert (response.status_code, response.text) == (503, "database: failing\n")
    [record] = [record for record in caplog.records if record.name == "games.web.health.endpoints"]
    assert (record.exc_info[0], record.repeats) == (OperationalError, True)
