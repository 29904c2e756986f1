"""Writes records from inside a Python test runner. It is also the plugin for pytest."""

import json
import os
import uuid

RUN_FOLDER = os.path.dirname(os.path.abspath(__file__))
WHOLE_FILE = "the whole file"
LONGEST_MESSAGE = 1000

_path = os.path.join(RUN_FOLDER, uuid.uuid4().hex + ".jsonl")
is_claimed = False


def record(**entry):
    with open(_path, "a", encoding="utf-8") as records:
        records.write(json.dumps(entry) + "\n")


def record_test(file, titles, status, message="", is_retried=False):
    name = " > ".join(titles) or WHOLE_FILE
    record(file=file, name=name, status=status, message=message[:LONGEST_MESSAGE], isRetried=is_retried)


def _read(name):
    path = os.path.join(RUN_FOLDER, name)
    if not os.path.exists(path):
        return None
    with open(path, encoding="utf-8") as text:
        return json.load(text)


added = _read("added.json")
only = _read("only.json")


def is_wanted(file):
    return only is None or os.path.realpath(file) in only


def claim():
    """The tests, and whatever they start, get the user's environment. So a runner among them reports nothing."""
    global is_claimed
    is_claimed = True
    for name, ours in added.items():
        value = os.environ.get(name, "")
        own = value.replace(ours, "").replace(ours[:-1], "")
        if own:
            os.environ[name] = own
        elif own != value:
            del os.environ[name]
    record(event="started", isPartial=only is not None)


def _message_of(report):
    if isinstance(report.longrepr, tuple):
        return str(report.longrepr[-1])
    crash = getattr(report.longrepr, "reprcrash", None)
    errors = [line[1:].strip() for line in report.longreprtext.splitlines() if line.startswith("E ")]
    return crash.message if crash else "\n".join(errors) or report.longreprtext


class _PytestReporter:
    def __init__(self, root):
        self.root = root
        self.retried = set()
        self.has_failure = False

    def _record(self, report, titles, status):
        file = os.path.join(self.root, report.nodeid.split("::")[0] or report.location[0])
        self.has_failure = self.has_failure or status == "failed"
        message = "" if status == "passed" else _message_of(report)
        record_test(file, titles, status, message, report.nodeid in self.retried)

    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if is_wanted(os.path.join(self.root, item.nodeid.split("::")[0]))]

    def pytest_sessionfinish(self, session):
        # Neither a coverage floor nor an empty run may stop the rest of the command.
        if only is not None and not self.has_failure:
            session.exitstatus = 0

    def pytest_collectreport(self, report):
        if not report.passed:
            self._record(report, [], report.outcome)

    def pytest_runtest_logreport(self, report):
        # A parameter may hold the separator.
        path, bracket, parameters = report.nodeid.partition("::")[2].partition("[")
        titles = path.split("::")
        titles[-1] += bracket + parameters
        is_subtest = hasattr(report, "context")
        if report.outcome == "rerun":
            self.retried.add(report.nodeid)
        elif report.failed or (not is_subtest and (report.skipped or report.when == "call")):
            self._record(report, titles, report.outcome)

    def pytest_unconfigure(self):
        record(event="ended")


def pytest_configure(config):
    claim()
    config.option.continue_on_collection_errors = True
    config.pluginmanager.register(_PytestReporter(str(config.rootdir)))
