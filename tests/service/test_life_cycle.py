import logging

from hypothesis import HealthCheck, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.service.ladder_life_cycle import LadderLifeCycle
from tests.service.life_cycle import LifeCycle


def test_nothing_that_players_admins_or_time_do_breaks_a_campaign(workers, caplog, store):
    short = settings(
        max_examples=40 if store == "sqlite" else 15, stateful_step_count=30, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(lambda: LifeCycle(workers, store), settings=short)
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []


def test_nothing_that_players_organisers_or_time_do_breaks_a_ladder(workers, caplog, store):
    short = settings(
        max_examples=4 if store == "sqlite" else 2, stateful_step_count=15, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(lambda: LadderLifeCycle(workers, store), settings=short)
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []
