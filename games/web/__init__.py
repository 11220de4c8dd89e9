"""The web site: pages, API, admin and health checks.

Each subpackage serves one part of the site. The modules beside them are shared, and import no subpackage.
"""
