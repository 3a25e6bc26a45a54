from types import SimpleNamespace

import pytest

from tests.spec import Spec


@pytest.mark.parametrize("available", [True, False])
def test_the_run_says_when_requests_were_not_checked(request, monkeypatch, available):
    monkeypatch.setattr(Spec, "available", available)
    said = []
    conftest = request.config.pluginmanager.get_plugin(str(request.path.with_name("conftest.py")))
    conftest.pytest_terminal_summary(SimpleNamespace(write_line=lambda line, **_: said.append(line)))
    assert sum("openapi.json" in line for line in said) == (0 if available else 1)
