"""Tests of the DNS check in `splendor doctor`."""

from games.ops.doctor import dns_records


def test_the_doctor_names_the_dns_records_that_are_missing():
    zone = {("splendor.example", "MX"): ["10 mx.splendor.example."], ("splendor.example", "TXT"): ['"other"']}
    found = list(dns_records.findings(lambda name, kind: zone.get((name, kind), [])))
    assert [text.splitlines()[1] for verdict, text in found if verdict == "FIX"] == [
        'splendor.example. TXT "v=spf1 mx ~all"',
        '_dmarc.splendor.example. TXT "v=DMARC1; p=none"',
    ]
