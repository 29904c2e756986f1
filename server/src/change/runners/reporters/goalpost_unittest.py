"""Has unittest's runner, which Django's uses too, report each test."""

import os
import re
import sys
import traceback
import unittest.runner

import goalpost_records as records

STATUS_OF_METHOD = {
    "addSuccess": "passed",
    "addFailure": "failed",
    "addError": "failed",
    "addUnexpectedSuccess": "failed",
    "addSkip": "skipped",
    "addExpectedFailure": "skipped",
}


def _file_of_module(dotted):
    """The name may go on into a class, and the module may have failed to load."""
    names = dotted.split(".")
    for end in range(len(names), 0, -1):
        loaded = getattr(sys.modules.get(".".join(names[:end])), "__file__", None)
        stems = [os.path.join(folder, *names[:end]) for folder in sys.path]
        paths = [stem + ending for stem in stems for ending in (".py", os.sep + "__init__.py")]
        found = loaded or next(filter(os.path.isfile, paths), None)
        if found:
            return os.path.abspath(found)
    return ""


def _place(test):
    """A failure to import, or in setUpClass, has a made-up test. It is the whole file's."""
    kind = type(test)
    if hasattr(test, "_dt_test"):
        return os.path.abspath(test._dt_test.filename), [test._dt_test.name]
    if kind.__module__ == "unittest.loader":
        return _file_of_module(test._testMethodName), []
    if not hasattr(test, "_testMethodName"):
        return _file_of_module(re.sub(r".*\((.*)\)", r"\1", test.id())), []
    return _file_of_module(kind.__module__), [kind.__name__, test._testMethodName]


def _message_of(detail):
    if isinstance(detail, tuple):
        text = "".join(traceback.format_exception_only(*detail[:2])).strip()
        # A failure to import has the whole traceback for its message.
        return text.splitlines()[-1] if "Traceback (most recent" in text else text
    return str(detail or "")


def _listen(result):
    def note(method, test, detail=None, *_rest, **_options):
        # A skipped subtest says nothing of its test.
        if hasattr(test, "test_case"):
            return
        file, titles = _place(test)
        status = STATUS_OF_METHOD[method]
        if titles or status == "failed" or type(test).__module__ == "unittest.loader":
            records.record_test(file, titles, status, _message_of(detail))

    def note_subtest(_method, test, _subtest, error):
        records.record_test(*_place(test), "failed" if error else "passed", _message_of(error))

    def wrap(method, listener):
        original = getattr(result, method)

        def both(*args, **options):
            listener(method, *args, **options)
            return original(*args, **options)

        setattr(result, method, both)

    for method in STATUS_OF_METHOD:
        wrap(method, note)
    wrap("addSubTest", note_subtest)
    return result


def _narrow(suite):
    """Each suite keeps its class, since Django's may run in parallel."""
    for inner in getattr(suite, "subsuites", ()):
        _narrow(inner)
    tests = getattr(suite, "_tests", [])
    for inner in tests:
        _narrow(inner)
    tests[:] = [test for test in tests if hasattr(test, "_tests") or records.is_wanted(_place(test)[0])]


def install():
    run = unittest.runner.TextTestRunner.run

    def run_and_report(runner, tests):
        if records.is_claimed:
            return run(runner, tests)
        records.claim()
        if records.only is not None:
            _narrow(tests)
        make_result = runner._makeResult
        runner._makeResult = lambda: _listen(make_result())
        result = run(runner, tests)
        records.record(event="ended")
        return result

    unittest.runner.TextTestRunner.run = run_and_report
