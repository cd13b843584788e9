"""Every ruleset that any test loads is verified, with whatever is checked after it.

The product itself does not do so, since it would slow every start.
"""

import pytest

from cardwright.dsl.checker.checker import Checker
from cardwright.dsl.checker.verifier import verify, verify_ruleset


@pytest.fixture(autouse=True, scope="session")
def verifying():
    check = Checker.check

    def check_and_verify(checker, *arguments, **named):
        ruleset = check(checker, *arguments, **named)
        if not checker.report.errors and not checker.ruleset.document.broken:
            verify_ruleset(ruleset)
        return ruleset

    def verified(late):
        def check_late(*arguments, **named):
            checked = late(*arguments, **named)
            verify(checked)
            return checked

        return check_late

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Checker, "check", check_and_verify)
        for name in ("late_expression", "late_steps"):
            patch.setattr(Checker, name, verified(getattr(Checker, name)))
        yield
