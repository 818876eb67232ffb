"""Run a workbook's experiments on the student's own functions, once their checkers pass them."""

import functools
import inspect
from types import SimpleNamespace
from typing import Any

import numpy as np

from ..._marking import calls, judge, symptoms
from ..._marking.calls import Function
from ..._marking.report import Report
from . import show

# How many of a function's first arguments may hold examples as columns, and whether its answer then does.
LAYOUTS = (1, False), (1, True), (2, False), (2, True)


class Stop(Exception):
    """Ends an experiment with a sentence for the student."""


def array(answer: Any, *shape: int) -> np.ndarray:
    """A student's answer in this shape, be it a list, a column, a sparse matrix or one of cvxopt's."""
    return symptoms.numbers(answer).reshape(shape)


class Workbook:
    """``names`` is the notebook's ``globals()``. Each keyword gives a function's checker, and its arguments' names."""

    def __init__(self, names: dict[str, Any], **stubs: tuple[Function, str]) -> None:
        self.names = names
        self.stubs = stubs

    def experiment(self, *needs: str) -> Function:
        """Decorate an experiment, which gets the functions that it ``needs`` as attributes of its first argument."""

        def decorate(body: Function) -> Function:
            @functools.wraps(body)
            def run(*args: Any, **settings: Any) -> Any:
                reports = {name: self._check(name) for name in needs}
                if not all(reports.values()):
                    return _wait_for({name: report for name, report in reports.items() if not report})
                try:
                    functions = {name: _named(name, self._on_rows(name, reports[name])) for name in needs}
                    with np.errstate(all="ignore"):
                        return body(SimpleNamespace(**functions), *args, **settings)
                except Exception as error:
                    return _stop(error, reports)
                finally:
                    show.progress("")

            return run

        return decorate

    def _check(self, name: str) -> Report:
        checker, _ = self.stubs[name]
        with calls.no_printing():
            return checker(self.names.get(name, lambda *_: None), seed=0)

    def _on_rows(self, name: str, report: Report) -> Function:
        """The student's function, turned if it takes examples as columns. It gets copies of its arguments."""
        checker, arguments = self.stubs[name]
        names = tuple(arguments.split(", "))
        function = calls.with_finite_least_squares(self.names[name])
        if not report.by_columns and calls.takes(function, len(names)):
            return functools.partial(calls.call, function)
        for count, flipped in LAYOUTS:
            turned = functools.partial(calls.call, judge.Layout(function, names, names[:count], flipped))
            parameters = [inspect.Parameter(each, inspect.Parameter.POSITIONAL_ONLY) for each in names]
            vars(turned)["__signature__"] = inspect.Signature(parameters)  # which tells a hard margin from a soft one
            if (report := checker(turned, seed=0)) and not report.by_columns:
                return turned
        raise Stop(f"Change `{name}` so that it takes exactly these arguments: {arguments}.")


def _named(name: str, function: Function) -> Function:
    """The function, made to say that an error came from it."""

    def run(*args: Any) -> Any:
        try:
            return function(*args)
        except Stop:
            raise
        except Exception as error:
            raise Stop(f"`{name}` failed. {calls.explain(error)}") from None

    return run


def _wait_for(failing: dict[str, Report]) -> None:
    *others, last = [f"`{name}`" for name in failing]
    names = f"{', '.join(others)} and {last}" if others else last
    tried = {name: report for name, report in failing.items() if not report.blank}
    faults = [f"`{name}`: {report.nudge or report.message}" for name, report in tried.items()]
    show.unfinished(f"Waiting for {names}.", "When each check shows ✓, run this experiment again.", *faults)


def _stop(error: Exception, reports: dict[str, Report]) -> None:
    """Say why, and name any hard case that a check let pass with a note, since that may be the cause."""
    cause = str(error) if isinstance(error, Stop) else calls.explain(error)
    notes = [f"`{name}` passed with a note. {note}" for name, report in reports.items() for note in report.excused]
    show.unfinished("The experiment stopped.", cause, *notes)
